"""/records/, and the games, shoes and downloads under it. None starts a session."""

from collections.abc import Iterator
from itertools import islice
from typing import cast

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from game.advice import heavy_work
from game.coach.backlog import catch_up
from game.coach.practice.progress import recent_accuracy
from game.display.vocabulary import vocabulary_of
from game.engine.game_types import GameType
from game.records import models
from game.records.pages import export, plaques, rounds_csv
from game.records.pages.balance import balance_graph
from game.records.pages.games import BATCH, entries, games_of, summed, worth_listing
from game.records.pages.shoes import proof_of, shoes_of, shown
from game.responses import address, private
from game.saves.storage import read_saves

GAMES_A_PAGE = 10
ROUNDS_A_PAGE = 20
SHOES_A_PAGE = 20


@private
@require_safe
def records(request: HttpRequest) -> HttpResponse:
    player_id = read_saves(request).player_id
    games = worth_listing(games_of(player_id))
    page = Paginator(games, GAMES_A_PAGE).get_page(request.GET.get("page"))
    graphs = (
        balance_graph(f"{vocabulary_of(each).title} over time", each, games) for each in GameType
    )
    context = {
        "plaques": plaques.plaques(player_id),
        "behind": not catch_up(player_id, request),
        "accuracy": recent_accuracy(player_id) if player_id else None,
        "graphs": [graph for graph in graphs if graph.lines],
        "games": summed(cast("QuerySet[models.Game]", page.object_list)),
        "page": page,
    }
    return render(request, "records/records.html", context)


@private
@require_safe
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    saves = read_saves(request)
    one = games_of(saves.player_id).filter(pk=game_id)
    past = next(iter(summed(one)), None)
    if past is None:
        raise Http404
    page = Paginator(range(past.rounds, 0, -1), ROUNDS_A_PAGE).get_page(request.GET.get("page"))
    rounds = models.Round.objects.filter(game_id=game_id, number__in=list(page)).order_by("-number")
    saved, begun = saves.game(past.type), timezone.localtime(past.started_at)
    at_table = saved.game if saved and saved.id.hex == game_id and not saved.game.over else None
    context = {
        "title": f"{past.words.game_name} of {begun.day} {begun:%B %Y}",
        "game": past,
        "graph": balance_graph("Round by round", past.type, one),
        "entries": entries(game_id, past.type, list(rounds)),
        "page": page,
        "at_table": at_table is not None,
        "staked": at_table.in_play.staked if at_table and at_table.in_play else 0,
    }
    return render(request, "records/game.html", context)


@private
@require_safe
def shoes(request: HttpRequest) -> HttpResponse:
    mine = shoes_of(read_saves(request).player_id)
    page = Paginator(mine, SHOES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "shoes": list(shown(cast("QuerySet[models.Shoe]", page.object_list))),
        "page": page,
    }
    return render(request, "records/shoes.html", context)


@private
@require_safe
def shoe(request: HttpRequest, fingerprint: str) -> HttpResponse:
    saves = read_saves(request)
    for past in list(shown(shoes_of(saves.player_id).filter(pk=fingerprint))):
        context = {"title": f"Shoe {past.short_name}", "shoe": past, "proof": proof_of(past)}
        return render(request, "records/shoe.html", context)
    # A shoe has no row until its first round ends, but the table has shown its fingerprint.
    for saved in saves.games:
        if fingerprint in (saved.game.shoe.fingerprint, saved.game.next_fingerprint):
            return redirect(address("table:shoe", query=f"game={saved.game.type}"))
    raise Http404


@private
@require_safe
def download_export(request: HttpRequest) -> StreamingHttpResponse:
    saves = read_saves(request)
    lines = export.lines(saves, request.user if request.user.is_authenticated else None)
    return _download(saves.player_id, lines, "application/json", "upcard-{}.json")


@private
@require_safe
def download_rounds(request: HttpRequest) -> StreamingHttpResponse:
    player_id = read_saves(request).player_id
    lines = rounds_csv.lines(player_id)
    return _download(player_id, lines, "text/csv; charset=utf-8", "upcard-rounds-{}.csv")


def _download(
    player_id: int | None, lines: Iterator[str], content_type: str, name: str
) -> StreamingHttpResponse:
    """Streamed, so that a long history is never held whole. A short one need not queue."""
    parts = iter(lambda: "".join(islice(lines, BATCH)), "")
    if models.Round.objects.filter(game__in=games_of(player_id))[BATCH:].exists():
        parts = heavy_work.streamed(parts)
    response = StreamingHttpResponse(parts, content_type=content_type)
    disposition = content_disposition_header(True, name.format(timezone.now().date()))
    response["Content-Disposition"] = str(disposition)
    response["X-Robots-Tag"] = "noindex"
    return response
