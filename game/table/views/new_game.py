"""/play/new/: ask before a game is given up for a new one."""

from dataclasses import dataclass

from django.http import HttpResponse
from django.shortcuts import render

from game.display.vocabulary import vocabulary_of
from game.engine.amounts import written
from game.engine.errors import RuleError
from game.engine.game_types import GameType
from game.engine.games import Game
from game.engine.rules import Rules
from game.forms import digest
from game.responses import Request, address, private, see_other, sent, with_form
from game.saves import play
from game.saves.storage import open_saves
from game.table import actions, page
from game.table.remark import Remark


@dataclass(frozen=True, slots=True)
class Standing:
    """`staked` is empty between rounds."""

    under_way: bool
    rules_name: str
    progress: str
    balance: str
    staked: str


def ask_first(game_type: GameType, rules: Rules, *, chosen: bool = False) -> HttpResponse:
    """Rules that were `chosen`, and not only linked to, become the player's own on a yes."""
    query = f"game={game_type.value}&{rules.address}" + "&mine=yes" * chosen
    return see_other(address("table:new_game", query=query))


@private
@with_form
def new_game(request: Request) -> HttpResponse:
    params = sent(request)
    try:
        rules = actions.named_rules(params)
    except RuleError as refusal:
        return page.back_to_table(request, Remark(str(refusal)))
    with open_saves(request) as saves:
        saved = actions.named_or_new_game(saves, params)
        if request.method == "POST":
            if actions.is_current(saved, params):
                saves.active, saves.form = saved.game.type, digest(params)
                play.restart(saves, saved, rules)
                if rules and "mine" in params:
                    play.choose_rules(saves, rules)
            elif not actions.is_repeat(saved, params):
                return page.back_to_table(request, Remark(actions.STALE), saved)
            return page.back_to_table(request, None, saved)
    game = saved.game
    rules = rules or saves.rules
    context = actions.naming(saved) | {
        "standing": standing(game),
        "start": game.format.start,
        "rules": rules,
        "mine": "mine" in params,
        "other_rules": rules != game.rules,
        "can_keep_balance": rules != game.rules and game.format.endless,
    }
    return render(request, "table/new_game.html", context)


def standing(game: Game) -> Standing:
    number, length = game.rounds + 1, game.format.length
    unit = vocabulary_of(game.type).unit
    return Standing(
        under_way=game.under_way,
        rules_name=game.rules.name,
        progress=f"round {number} of {length}" if length else f"round {number:,}",
        balance=f"{written(game.in_hand)} {unit}",
        staked=f"{written(game.in_play.staked)} {unit}" if game.in_play else "",
    )
