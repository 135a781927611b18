"""The daily's calendar: whose day it is, streaks, and how the day's scores fell."""

from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from math import ceil
from typing import NamedTuple

from django.db.models import Count, F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.dateformat import format as written_date

from game.display import time_zones
from game.display.words import percent
from game.friends.challenges.models import Attempt, Challenge
from game.saves.storage import read_saves

FIRST_DAY = date(2026, 12, 25)
FEWEST_PLAYERS = 5
DAY = timedelta(days=1)

_EARLIEST_ZONE = timedelta(hours=14)
_SQUARES = {"1": "✅", "0": "❌"}


class Column(NamedTuple):
    score: int
    players: int
    height: str


class Field(NamedTuple):
    """`hands` is the share of the players who got each one right."""

    players: int
    columns: list[Column]
    hands: list[str]


class Streak(NamedTuple):
    """It runs to the `latest` day that has come, and is `with_today` long once today's counts."""

    days: int
    with_today: int
    latest: date
    done_today: bool


def recall_zone(request: HttpRequest) -> None:
    """A browser that has lost its cookie is taken to be where its last daily was begun."""
    if time_zones.told(request) or not (player_id := read_saves(request).player_id):
        return
    begun = Attempt.objects.filter(player=player_id).exclude(zone="").order_by("joined_at")
    timezone.activate(time_zones.named(begun.values_list("zone", flat=True).last()))


def begin(daily: Challenge, day: date, player_id: int) -> Attempt:
    return daily.attempts.create(
        player_id=player_id,
        joined_at=timezone.now(),
        zone=timezone.get_current_timezone_name(),
        in_time=day >= today(),
    )


def today() -> date:
    return max(timezone.localdate(), FIRST_DAY)


def has_begun(day: date) -> bool:
    return (
        FIRST_DAY <= day <= max((timezone.now().astimezone(UTC) + _EARLIEST_ZONE).date(), FIRST_DAY)
    )


def next_one() -> datetime:
    """In UTC, since Python subtracts two times of one zone as if its clocks never changed."""
    return timezone.make_aware(datetime.combine(today() + DAY, time())).astimezone(UTC)


def seconds_left() -> int:
    return ceil((next_one() - timezone.now()).total_seconds())


def streak(player_id: int | None) -> Streak:
    """Today's is not missed until the day is out. Flying west takes back no day that had come."""
    dailies = Attempt.objects.filter(player=player_id, challenge__day__isnull=False)
    rows = dailies.annotate(day=F("challenge__day")).defer("rounds") if player_id else ()
    attempts = {each.day: each for each in rows}
    counted = {day for day, each in attempts.items() if each.in_streak}
    latest = now = today()
    for day in counted:
        begun = attempts[day]
        if latest < day <= timezone.localdate(begun.joined_at, time_zones.named(begun.zone)):
            latest = day
    done = now in attempts and bool(attempts[now].marks)
    return Streak(_run(counted, latest), _run(counted | {now}, latest), latest, done)


def _run(days: set[date], latest: date) -> int:
    last = latest if latest in days else latest - DAY
    return next(back for back in count() if last - back * DAY not in days)


def field(challenge: Challenge) -> Field | None:
    """None until enough have played for no one's score to be known by it."""
    grids = challenge.attempts.exclude(marks="").values_list("marks").annotate(Count("pk"))
    scores, right = Counter[int](), Counter[int]()
    for marks, players in grids:
        scores[marks.count("1")] += players
        right.update({place: players for place, mark in enumerate(marks) if mark == "1"})
    if (players := scores.total()) < FEWEST_PLAYERS:
        return None
    tallest, length = max(scores.values()), challenge.length
    return Field(
        players,
        [Column(n, scores[n], f"{scores[n] / tallest:.0%}") for n in range(length + 1)],
        [percent(right[place] / players) for place in range(length)],
    )


def to_share(day: date, marks: str) -> str:
    """It gives no card away."""
    score = f"Upcard daily, {written_date(day, 'j M Y')}: {marks.count('1')}/{len(marks)}"
    return f"{score}\n{''.join(map(_SQUARES.__getitem__, marks))}"
