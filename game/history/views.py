"""/records/ and the pages under it. Each shows the visitor’s own rows, and starts no session."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.engine.games import Kind
from game.felt.paging import paging
from game.history import bests, ledger
from game.history.balance import balance_graph
from game.history.games import games_of, summed
from game.history.shoes import proof_of, shoes_of, shown
from game.records import models
from game.seat.storage import look

GAMES_A_PAGE = 10
ROUNDS_A_PAGE = 20
SHOES_A_PAGE = 20


@never_cache
@require_safe
def records(request: HttpRequest) -> HttpResponse:
    player_id = look(request).player_id
    games = games_of(player_id)
    page, paging = _paged(request, games, GAMES_A_PAGE)
    graphs = (balance_graph(f"{kind.capitalize()} over time", kind, games) for kind in Kind)
    context = {
        "title": "Your records",
        "plaques": bests.plaques(player_id),
        "graphs": [graph for graph in graphs if graph.lines],
        "games": summed(page),
    }
    return render(request, "history/records.html", context | paging)


@never_cache
@require_safe
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    seat = look(request)
    one = games_of(seat.player_id).filter(pk=game_id)
    past = next(iter(summed(one)), None)
    if past is None:
        raise Http404
    rounds = models.Round.objects.filter(game_id=game_id).order_by("-number")
    page, paging = _paged(request, rounds, ROUNDS_A_PAGE)
    saved = seat.game(past.kind)
    at_table = saved.game if saved and saved.id.hex == game_id and not saved.game.over else None
    context = {
        "title": f"{past.name} of {past.started_at.day} {past.started_at:%B %Y}",
        "game": past,
        "graph": balance_graph("Round by round", past.kind, one),
        "entries": ledger.entries(game_id, past.kind, list(page)),
        "at_table": at_table is not None,
        "staked": at_table.in_play.staked if at_table and at_table.in_play else 0,
    }
    return render(request, "history/game.html", context | paging)


@never_cache
@require_safe
def shoes(request: HttpRequest) -> HttpResponse:
    page, paging = _paged(request, shoes_of(look(request).player_id), SHOES_A_PAGE)
    context = {"title": "Your shoes", "shoes": list(shown(page))}
    return render(request, "history/shoes.html", context | paging)


@never_cache
@require_safe
def shoe(request: HttpRequest, fingerprint: str) -> HttpResponse:
    seat = look(request)
    for past in list(shown(shoes_of(seat.player_id).filter(pk=fingerprint))):
        context = {"title": f"Shoe {fingerprint[:8]}", "shoe": past, "proof": proof_of(past)}
        return render(request, "history/shoe.html", context)
    # A shoe has no row until its first round ends, but the table has shown its fingerprint.
    for kind in Kind:
        saved = seat.game(kind)
        if saved and fingerprint in (saved.game.shoe.fingerprint, saved.game.next_fingerprint):
            return redirect(f"/play/shoe/?game={kind}")
    raise Http404


def _paged(
    request: HttpRequest, rows: QuerySet[Any], size: int
) -> tuple[QuerySet[Any], dict[str, Any]]:
    """The rows of the page asked for, or of the nearest there is, and what _pager.html needs."""
    page = paging(rows.count(), size, request.GET.get("page"))
    return rows[page.items], {"page": page}
