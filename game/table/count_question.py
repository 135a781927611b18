"""/play/count/: the player says what they make the running count."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from game.engine.cards import hi_lo
from game.engine.errors import GameError
from game.engine.games import Game
from game.engine.notation import read_amount
from game.felt.words import signed
from game.seat.storage import look
from game.table import actions, page
from game.table.count import shown_count
from game.table.slip import Slip, judging


@page.private
@require_POST
def answer(request: HttpRequest) -> HttpResponse:
    seat = look(request)
    saved = actions.named_game(seat, request.POST)
    if saved is None or not actions.is_current(saved, request.POST):
        return page.reply(request, seat, saved, slip=Slip(actions.STALE))
    try:
        slip = _marked(saved.game, request.POST.get("count", ""))
    except GameError as refusal:
        slip = Slip(str(refusal))
    return page.reply(request, seat, saved, slip=slip)


def _marked(game: Game, typed: str) -> Slip:
    said, count = read_amount(typed, "count"), shown_count(game)
    right = said == hi_lo(game.seen)
    text = f"The running count is {count.running}, and the true count {count.true}."
    return judging(right, "Right" if right else f"Not {signed(said)}", text)
