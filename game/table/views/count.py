"""/play/count/: the player says what they make the running count."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from game.coach.counting import shoe_test
from game.display.words import signed
from game.engine.cards import hi_lo
from game.engine.errors import GameError
from game.engine.games import Game
from game.engine.notation import read_amount
from game.responses import private
from game.seat.preferences import Counting
from game.seat.seat import Seat
from game.seat.storage import seated
from game.table import actions, page
from game.table.count import shown_count
from game.table.slip import Slip, judging


@private
@require_POST
def answer(request: HttpRequest) -> HttpResponse:
    with seated(request) as seat:
        saved = actions.named_game(seat, request.POST)
        if saved is None or not actions.is_current(saved, request.POST):
            slip = Slip(actions.STALE)
        else:
            slip = _marked(seat, saved.game, request.POST.get("count", ""))
            if slip.tone:
                seat.put(saved := replace(saved, count_given=saved.game.rounds))
    return page.reply(request, seat, saved, slip=slip)


def _marked(seat: Seat, game: Game, typed: str) -> Slip:
    try:
        said, count = read_amount(typed, "count"), shown_count(game)
    except GameError as refusal:
        return Slip(str(refusal))
    right = said == hi_lo(game.seen)
    text = f"The running count is {count.running}, and the true count {count.true}."
    if seat.preferences.counting is Counting.TEST:
        shoe_test.note_count(seat, game.shoe.fingerprint, game.rounds, right)
        text = f"The running count is {count.running}."
    return judging(right, "Right" if right else f"Not {signed(said)}", text, "count")
