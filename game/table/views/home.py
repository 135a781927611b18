"""The home page: one thing to do. For a returning player, it is whatever they last left waiting."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from game.advice.heavy_work import BusyError
from game.coach.course.path import path
from game.coach.course.progress import last_step_at
from game.coach.models import Skill
from game.display.vocabulary import vocabulary_of
from game.friends.challenges import days
from game.friends.challenges.models import Attempt
from game.friends.tables.models import Table
from game.records import models
from game.responses import private
from game.saves.saves import Saves
from game.saves.storage import read_saves
from game.table.views.new_game import standing

STALE_AFTER = timedelta(days=7)
EVENING = timedelta(hours=12)


class Waiting(NamedTuple):
    """`kind` names its branch of table/_next_one.html, which `shown` fills."""

    kind: str
    shown: dict[str, Any]
    since: datetime | None = None


@private
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    days.recall_zone(request)
    saves, context = read_saves(request), dict[str, Any]()
    if saves.player_id is not None:
        kind, shown, _ = _next_one(request, saves, saves.player_id)
        context = shown | {"kind": kind, "seconds_left": days.seconds_left()}
    return render(request, "table/home.html", context)


def _next_one(request: HttpRequest, saves: Saves, player_id: int) -> Waiting:
    """With nothing left half done: the path for a beginner, the daily, mistakes, and a new game."""
    learning, daily = _learning(request, saves, player_id), _daily(player_id)
    begun = (learning, daily, _game(saves), _challenge(player_id), _table(player_id))
    if dated := {each.since: each for each in begun if each and each.since}:
        return dated[max(dated)]
    if learning and saves.chosen_rules and not any(saved.game.played for saved in saves.games):
        return learning
    mistakes = Skill.objects.filter(player=player_id).exclude(missed="")
    return daily or Waiting("mistakes" if mistakes.exists() else "new game", {})


def _learning(request: HttpRequest, saves: Saves, player_id: int) -> Waiting | None:
    """For a week after the path ends, the trip may be still to come."""
    with suppress(BusyError):
        way = path(saves, saves.rules, request)
        since = last_step_at(player_id)
        if way.number or (since and since > timezone.now() - STALE_AFTER):
            return Waiting("path", {"path": way}, since)
    return None


def _daily(player_id: int) -> Waiting | None:
    """It is left waiting by a streak too."""
    streak = days.streak(player_id)
    if streak.done_today:
        return None
    dailies = Attempt.objects.filter(player=player_id, challenge__day__isnull=False)
    todays = dailies.filter(challenge__day=days.today()).first()
    last = todays or (dailies.order_by("joined_at").last() if streak.days else None)
    return Waiting("daily", {"streak": streak, "daily": todays}, last.joined_at if last else None)


def _game(saves: Saves) -> Waiting | None:
    """A hand in play comes first, and then the game that was last on the table."""
    begun = [saved for saved in saves.games if saved.game.under_way]
    if not begun:
        return None
    saved = min(begun, key=lambda each: (not each.game.in_play, each.game.type != saves.active))
    rounds = models.Round.objects.filter(game=saved.id).order_by("number")
    started = models.Game.objects.filter(pk=saved.id).values_list("started_at", flat=True)
    shown = {
        "game_type": saved.game.type.value,
        "words": vocabulary_of(saved.game.type),
        "standing": standing(saved.game),
    }
    since = rounds.values_list("played_at", flat=True).last() or started.first()
    return Waiting("game", shown, since)


def _challenge(player_id: int) -> Waiting | None:
    """The latest that still has a round for this player."""
    waiting = Attempt.objects.filter(
        player=player_id,
        removed=False,
        hosts=False,
        finished__lt=F("challenge__length"),
        challenge__day=None,
        challenge__closed=False,
        challenge__active_at__gt=timezone.now() - STALE_AFTER,
    ).exclude(challenge__revealed=True, challenge__round=F("challenge__length"))
    attempt = waiting.select_related("challenge").order_by("joined_at").last()
    return Waiting("challenge", {"attempt": attempt}, attempt.joined_at) if attempt else None


def _table(player_id: int) -> Waiting | None:
    theirs = Table.objects.filter(friends__player=player_id, friends__removed=False)
    lately = theirs.filter(closed=False, finished=False, active_at__gt=timezone.now() - EVENING)
    table = lately.order_by("active_at").last()
    return Waiting("table", {"table": table}, table.active_at) if table else None
