"""The daily's calendar: whose day it is, streaks, and how the day's scores fell."""

from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from django.db.models import Count
from django.utils import timezone
from django.utils.dateformat import format as written_date

from game.advice.figures import percent
from game.challenges.models import Attempt, Challenge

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
    days: int
    done_today: bool


def today() -> date:
    return max(timezone.localdate(), FIRST_DAY)


def has_begun(day: date) -> bool:
    return (
        FIRST_DAY <= day <= max((timezone.now().astimezone(UTC) + _EARLIEST_ZONE).date(), FIRST_DAY)
    )


def next_one() -> datetime:
    return timezone.make_aware(datetime.combine(today() + DAY, time()))


def streak(player_id: int | None) -> Streak:
    """Today's is not missed until the day is out."""
    finished = Attempt.objects.filter(player=player_id, challenge__day__isnull=False).exclude(
        marks=""
    )
    days = dict(finished.values_list("challenge__day", "on_its_day")) if player_id else {}
    last = today() if days.get(today()) else today() - DAY
    run = 0
    while days.get(last - run * DAY):
        run += 1
    return Streak(run, today() in days)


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
