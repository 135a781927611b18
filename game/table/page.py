"""Answer with the table: the whole page, or for htmx the parts that changed."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.template.loader import render_to_string

from game.engine.amounts import written
from game.engine.games import Game, Kind
from game.records.keeping import Bests, bests
from game.seat.saved import SavedGame
from game.seat.seat import Seat
from game.table.display import shown_table, spoken

DESCRIPTION = "Play blackjack for free, for points or chips, with exact hints under any rules."


@dataclass(frozen=True, slots=True)
class Ledger:
    figures: tuple[tuple[str, str], ...]
    fingerprint: str
    next_fingerprint: str
    played: bool


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def whole_page(request: HttpRequest, seat: Seat, saved: SavedGame, **extra: Any) -> HttpResponse:
    notice = " ".join(map(str, messages.get_messages(request)))
    context = _context(request, seat, saved, None, notice)
    return render(
        request,
        "table/play.html",
        {"title": "Play blackjack", "description": DESCRIPTION} | context | extra,
    )


def changed_parts(
    request: HttpRequest, seat: Seat, saved: SavedGame, before: Game | None, notice: str = ""
) -> HttpResponse:
    context = _context(request, seat, saved, before, notice)
    if before and saved.game.in_play:
        context["ledger"] = None
    context["spoken"] = spoken(context["table"], moved=before is not None)
    context["csrf_token"] = get_token(request)
    return HttpResponse(render_to_string("table/_changes.html", context))


def _context(
    request: HttpRequest, seat: Seat, saved: SavedGame, before: Game | None, notice: str
) -> dict[str, Any]:
    records = bests(seat.player_id, saved.game)
    table = shown_table(saved, records, before)
    return {
        "table": table,
        "scene": table.scene,
        "notice": notice or table.aside,
        "preferences": seat.preferences,
        "ledger": _ledger(saved.game, records),
    }


def _ledger(game: Game, records: Bests) -> Ledger:
    best = "–" if records.best_total is None else written(records.best_total)
    first = ("Best total", best) if game.kind is Kind.POINTS else ("Streak now", str(game.streak))
    return Ledger(
        (
            first,
            ("Most held", written(records.most_held)),
            ("Longest streak", str(records.longest_streak)),
        ),
        game.shoe.fingerprint,
        game.next_fingerprint,
        played=game.rounds > 0,
    )
