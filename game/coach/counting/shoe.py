"""/practice/count/shoe/: the shoe test's ramp, its beginning, and the last one's score."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.accounts.once import once
from game.coach.counting import runs, shoe_test
from game.coach.counting.chip_ramp import (
    SMALLEST_BET,
    USUAL,
    USUAL_QUERY,
    asked_bets,
    in_chips,
    ramp_of,
)
from game.coach.counting.shoe_test import DRILL, GAME_TYPE
from game.coach.models import CountRun
from game.coach.pages import coach_page
from game.engine.errors import GameError
from game.engine.games import Game
from game.engine.rules import STANDARD, Rules, names_rules, read_rules
from game.responses import address, see_other, with_form
from game.saves.saves import Saves
from game.saves.storage import open_saves, read_saves
from game.solver.index_solving import check_countable


@once
@coach_page
@with_form
def shoe(request: HttpRequest) -> HttpResponse:
    """With no ramp in its address, it offers the one that was last used."""
    asked, rules = asked_bets(request.GET.dict()), _priced_rules(request)
    if request.method == "POST":
        with open_saves(request) as saves:
            bets = asked or ramp_of(shoe_test.under_way(saves.player_id) or _last(saves)).steps
            shoe_test.begin(saves, bets, rules, full_table="full" in request.POST)
        return see_other(address("table:play", query=f"game={GAME_TYPE.value}"))
    saves = read_saves(request)
    run = shoe_test.under_way(saves.player_id)
    if run and shoe_test.is_dealt(saves, run):
        marks, faults = shoe_test.marked(run)
        with open_saves(request) as saves:
            shoe_test.end(saves, run, marks, faults)
        run = None
    last, chips = _last(saves), saves.game(GAME_TYPE)
    game = (chips and chips.game) or Game.start(GAME_TYPE, saves.rules)
    query = request.GET.urlencode(safe=",")
    if (uncountable := shoe_test.uncountable(game.rules)) and not rules:
        rules, query = STANDARD, f"{STANDARD.address}&{query}".removesuffix("&")
    context: dict[str, Any] = {
        "title": "The shoe test",
        "drill": DRILL,
        "under_way": run and not asked,
        "gives_up": run and asked,
        "last": None if run or asked else last,
        "parts": shoe_test.parts(last) if last else [],
        "action": address("counting:shoe", query=query),
        "uncountable": uncountable,
        "new_rules": rules if rules != game.rules else None,
        "smallest_bet": SMALLEST_BET,
        "usual": USUAL,
        "usual_query": USUAL_QUERY,
        "room": game.seating.free_boxes,
        "game_type": GAME_TYPE.value,
        "record": runs.record(saves.player_id, DRILL),
        "keys": saves.preferences.keys,
    }
    bets = asked or ramp_of(run or last).steps
    try:
        ramp = (
            ramp_of(run) if run and not asked else in_chips(bets, game.balance, game.seating.hands)
        )
        context |= {"ramp": ramp, "is_scaled": ramp.steps != bets}
    except GameError as error:
        context["error"] = error
    status = 400 if asked and "error" in context else 200
    return render(request, "counting/shoe.html", context, status=status)


def _priced_rules(request: HttpRequest) -> Rules | None:
    if not names_rules(request.GET):
        return None
    check_countable(rules := read_rules(request.GET))
    return rules


def _last(saves: Saves) -> CountRun | None:
    return next(reversed(runs.ended(saves.player_id, DRILL)), None)
