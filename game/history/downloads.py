"""The two downloads, streamed so that a long history is never held whole. See docs/exports.md."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from itertools import islice

from allauth.account.models import EmailAddress
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.accounts.models import User
from game.coach import merging
from game.engine.games import Kind
from game.history import exported, spreadsheet
from game.history.bests import records_of
from game.history.exported import BATCH, Row
from game.history.games import games_of
from game.history.shoes import shoes_of, shown
from game.records import models
from game.seat.storage import look

VERSION = 1

_encoded = DjangoJSONEncoder().encode


@never_cache
@require_safe
def everything(request: HttpRequest) -> StreamingHttpResponse:
    seat = look(request)
    player_id = seat.player_id
    saved = filter(None, map(seat.game, Kind))
    head = {
        "format": "upcard",
        "version": VERSION,
        "exported_at": timezone.now(),
        "account": _account(request.user) if request.user.is_authenticated else None,
        "settings": asdict(seat.preferences) | {"active_game": seat.active},
        "saved_games": list(map(exported.saved_game, saved)),
        "waiting_games": list(map(exported.saved_game, seat.waiting)),
        "unreadable_games": len(seat.data["set_aside"]),
        "records": list(map(exported.record, records_of(player_id))),
        "practice": None if player_id is None else merging.exported(player_id),
    }
    games = games_of(player_id)
    reloads = models.Reload.objects.filter(game__in=games).order_by("at", "pk")
    # Play may go on meanwhile. In this order, whatever a row refers to is in the file too.
    lists = {
        "rounds": map(exported.past_round, exported.rounds_of(player_id).iterator(BATCH)),
        "reloads": map(exported.reload, reloads.iterator(BATCH)),
        "shoes": map(exported.shoe, shown(shoes_of(player_id).reverse())),
        "games": map(exported.past_game, games.reverse().iterator(BATCH)),
    }
    return _download(_json(head, lists), "application/json", "upcard-{}.json")


@never_cache
@require_safe
def rounds(request: HttpRequest) -> StreamingHttpResponse:
    lines = spreadsheet.lines(look(request).player_id)
    return _download(lines, "text/csv; charset=utf-8", "upcard-rounds-{}.csv")


def _account(user: User) -> Row:
    addresses = EmailAddress.objects.filter(user=user).order_by("pk")
    return {
        "username": user.username,
        "email_addresses": list(addresses.values("email", "verified", "primary")),
        "joined_at": user.date_joined,
        "last_signed_in_at": user.last_login,
    }


def _json(head: Row, lists: Mapping[str, Iterable[Row]]) -> Iterator[str]:
    """One object, with a line for each key and for each row of a long list."""
    yield "{\n" + ",\n".join(f'"{key}": {_encoded(value)}' for key, value in head.items())
    for key, rows in lists.items():
        yield f',\n"{key}": ['
        for place, row in enumerate(rows):
            yield f"{',' if place else ''}\n  {_encoded(row)}"
        yield "\n]"
    yield "\n}\n"


def _download(lines: Iterator[str], content_type: str, name: str) -> StreamingHttpResponse:
    response = StreamingHttpResponse(_batches(lines), content_type=content_type)
    disposition = content_disposition_header(True, name.format(timezone.now().date()))
    response["Content-Disposition"] = str(disposition)
    response["X-Robots-Tag"] = "noindex"
    return response


def _batches(lines: Iterator[str]) -> Iterator[str]:
    while batch := "".join(islice(lines, BATCH)):
        yield batch
