"""/play/count/: the player says what they make the running count."""

from dataclasses import replace

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from game.coach.counting import shoe_test
from game.coach.verdict import Verdict
from game.display.words import signed
from game.engine.cards import hi_lo
from game.engine.errors import GameError
from game.engine.games import Game
from game.engine.notation import read_amount
from game.responses import Request, private
from game.saves.preferences import Counting
from game.saves.saves import Saves
from game.saves.storage import open_saves
from game.table import actions, page
from game.table.count import shown_count
from game.table.remark import Remark


@private
@require_POST
def answer(request: Request) -> HttpResponse:
    with open_saves(request) as saves:
        saved = actions.named_game(saves, request.POST)
        if saved is None or not actions.is_current(saved, request.POST):
            remark = Remark(actions.STALE)
        else:
            remark = _marked(saves, saved.game, request.POST.get("count", ""))
            if remark.tone:
                saves.put(saved := replace(saved, count_given=saved.game.rounds))
    return page.reply(request, saves, saved, remark=remark)


def _marked(saves: Saves, game: Game, typed: str) -> Remark:
    if not game.rules.variant.counting:
        return Remark(f"Counting here is for blackjack alone, and this game is {game.rules.name}.")
    try:
        said, count = read_amount(typed, "count"), shown_count(game)
    except GameError as refusal:
        return Remark(str(refusal))
    right = said == hi_lo(game.seen)
    text = f"The running count is {count.running}, and the true count {count.true}."
    if saves.preferences.counting is Counting.TEST:
        shoe_test.note_count(saves, game.shoe.fingerprint, game.rounds, right)
        text = f"The running count is {count.running}."
    return Remark.of(Verdict(right, "Right" if right else f"Not {signed(said)}", text), "count")
