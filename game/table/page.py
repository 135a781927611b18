"""Answer with the table: the whole page, or for htmx the parts that changed."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from game.advice.heavy_work import BusyError
from game.coach.counting import shoe_test
from game.coach.counting.chip_ramp import ramp_of
from game.display.rulebook import rule_lines
from game.engine.games import Game
from game.records.writing import bests
from game.responses import Request, address, token_for_reply, whole_page_at
from game.saves.preferences import PACES, Counting
from game.saves.saved_game import SavedGame
from game.saves.saves import Saves
from game.table import actions, advice
from game.table.closing import closing
from game.table.count import corner, time_to_ask
from game.table.remark import Remark, carried, carry
from game.table.shown_table import ledger, shown_table, spoken


def whole_page(
    request: Request, saves: Saves, saved: SavedGame, remark: Remark | None = None, **extra: Any
) -> HttpResponse:
    context = _context(request, saves, saved, None, remark or carried(request))
    rules = saved.game.rules
    context |= {"paces": PACES, "rules": rules, "lines": rule_lines(rules, context["words"])}
    template = "table/chips.html" if context["can_seat"] else "table/play.html"
    return render(request, template, context | extra)


def reply(
    request: Request,
    saves: Saves,
    saved: SavedGame | None,
    before: Game | None = None,
    remark: Remark | None = None,
    *,
    switched: bool = False,
) -> HttpResponse:
    """Answer a form. What has changed since `before` is set in motion and read out."""
    if saved is None or not request.htmx:
        return back_to_table(request, remark, saved)
    context = _context(request, saves, saved, before, remark)
    context["spoken"] = spoken(
        context["table"], context["closing"], context["words"], moved=before is not None
    )
    context |= {"csrf_token": token_for_reply(request), "switched": switched}
    return HttpResponse(render_to_string("table/_changes.html", context))


def back_to_table(
    request: Request, remark: Remark | None = None, saved: SavedGame | None = None
) -> HttpResponse:
    """The address names the game, so that a reload shows it whatever another tab has opened."""
    if remark:
        carry(request, remark)
    table = address("table:play", query=f"game={saved.game.type.value}" if saved else "")
    return whole_page_at(request, table)


def too_busy(error: BusyError) -> Remark:
    if error.wait == 1:
        return Remark("Advice for these rules will be ready in a moment.")
    return Remark(f"Advice for these rules will be ready in {error.wait} seconds.")


def _context(
    request: Request, saves: Saves, saved: SavedGame, before: Game | None, remark: Remark | None
) -> dict[str, Any]:
    game, preferences = saved.game, saves.preferences
    try:
        if before is None:
            advice.prepare(request, game, preferences)
        best, by_the_count = advice.best_now(request, game, preferences)
    except BusyError as error:
        best, by_the_count, remark = None, "", remark or too_busy(error)
    # No record moves inside a round, so the page keeps those that it has.
    records = None if before and game.in_play else bests(saves.player_id, game)
    mine, testing = saves.chosen_rules, preferences.counting is Counting.TEST
    test = shoe_test.under_way(saves.player_id) if testing else None
    return actions.naming(saved) | {
        # Every move draws these, and {% url %} would work each out afresh.
        "to": {page: address(f"table:{page}") for page in ("play", "shoe", "rules", "company")},
        "table": shown_table(saved, records, before, best, totals=preferences.totals),
        "closing": closing(request, saved) if game.over else None,
        "remark": remark,
        "by_the_count": by_the_count,
        "count": corner(game, preferences.counting),
        "asks_count": time_to_ask(saved, preferences.counting_under(game.rules)),
        "test_ramp": ramp_of(test) if test and not game.in_play else None,
        "test_over": testing and (test is None or shoe_test.is_dealt(saves, test)),
        "switch_to": mine if mine != game.rules else None,
        "preferences": preferences,
        "can_seat": game.format.stacked,
        "ledger": records and ledger(game, records),
    }
