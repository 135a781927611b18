"""Answer with the table: the whole page, or for htmx the parts that changed."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRedirect

from game.advice.limits import SolverBusyError
from game.engine.games import Game
from game.felt.drawing import draw
from game.records.keeping import bests
from game.seat.preferences import Counting
from game.seat.saved import SavedGame
from game.seat.seat import Seat
from game.table import advising
from game.table.count import shown_count, time_to_ask
from game.table.display import shown_table, spoken
from game.table.ledger import ledger
from game.table.slip import Slip, carried, carry

TABLE = "/play/"
DESCRIPTION = "Play blackjack for free, for points or chips, with exact hints under any rules."

_PARTS = ("table", "hints_switch", "ledger", "prints")

View = Callable[[HttpRequest], HttpResponse]


def private(view: View) -> View:
    """Without these headers, Back shows an old table or a bare fragment."""

    @wraps(view)
    def answer(request: HttpRequest) -> HttpResponse:
        response = view(request)
        response["Cache-Control"], response["Vary"] = "no-store, private", "HX-Request"
        return response

    return answer


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def whole_page(
    request: HttpRequest, seat: Seat, saved: SavedGame, slip: Slip | None = None, **extra: Any
) -> HttpResponse:
    context = _context(request, seat, saved, None, slip or carried(request))
    context |= {"csrf_token": get_token(request), "switched": False}
    drawn = {part: draw(f"table/_{part}.jinja", **context) for part in _PARTS}
    page = {"title": "Play blackjack", "description": DESCRIPTION, "drawn": drawn}
    return render(request, "table/play.html", page | context | extra)


def reply(
    request: HttpRequest,
    seat: Seat,
    saved: SavedGame | None,
    before: Game | None = None,
    slip: Slip | None = None,
    *,
    switched: bool = False,
) -> HttpResponse:
    """Answer a form. What has changed since `before` is set in motion and read out."""
    if saved is None or not is_htmx(request):
        return back_to_table(request, slip)
    context = _context(request, seat, saved, before, slip)
    if before and saved.game.in_play:
        context["ledger"] = None
    context["spoken"] = spoken(context["table"], moved=before is not None)
    # The token that came with the form has just passed its check, and a new one is costly.
    token = request.POST.get("csrfmiddlewaretoken") or get_token(request)
    parts = draw("table/_changes.jinja", **context, csrf_token=token, switched=switched)
    return HttpResponse(parts)


def back_to_table(request: HttpRequest, slip: Slip | None = None) -> HttpResponse:
    if slip:
        carry(request, slip)
    if is_htmx(request):
        return HttpResponseClientRedirect(TABLE)
    return HttpResponseRedirect(TABLE, status=303)


def too_busy(error: SolverBusyError) -> Slip:
    return Slip(f"Advice for these rules will be ready in {error.wait} seconds.")


def _context(
    request: HttpRequest, seat: Seat, saved: SavedGame, before: Game | None, slip: Slip | None
) -> dict[str, Any]:
    game, preferences = saved.game, seat.preferences
    try:
        best = advising.best_now(request, game, preferences)
    except SolverBusyError as error:
        best, slip = None, slip or too_busy(error)
    records = bests(seat.player_id, game)
    table = shown_table(saved, records, before, best)
    answered = slip is not None and slip.tone != "" and before is None
    return {
        "table": table,
        "slip": slip,
        "count": shown_count(game) if preferences.counting is Counting.SHOW else None,
        "asks_count": preferences.counting is Counting.ASK and time_to_ask(game) and not answered,
        "preferences": preferences,
        "ledger": ledger(game, records),
    }
