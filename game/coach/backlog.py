"""Grade the rounds played since the coach last looked, and pass their misses on to practice."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import cache
from time import monotonic
from uuid import UUID

from django.db import OperationalError, transaction
from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest

from game.advice import heavy_work
from game.advice.heavy_work import BusyError
from game.advice.solution_cache import solution_for
from game.coach.graded_rounds import MarkedRound, Totals, mark_round
from game.coach.models import GradedRound, Mistake, lock_player
from game.coach.skills import findings_at_table, learn_from_table
from game.engine.rules import from_query
from game.records.models import Game, Round
from game.solver import Solution

SITTING_ENDS_AFTER = timedelta(minutes=30)
CATCH_UP_SECONDS = 2
BATCH = 80  # Moves on SQLite wait while a batch is written.
FEW = 40  # So many rounds are no heavier than a page, and need not queue.


def grade_game(game: Game, request: HttpRequest | None, seconds: float) -> bool:
    """Whether it is all graded. What is done in the time is kept, and the next call goes on."""

    @cache
    def solution(rules: str) -> Solution:
        return solution_for(from_query(rules), request)

    deadline = monotonic() + seconds
    with heavy_work.queued(only_if=_rounds_after(game, latest(game.id))[FEW:].exists()):
        while _grade_batch(game, solution, deadline):
            if monotonic() > deadline:
                return not _rounds_after(game, latest(game.id)).exists()
    return True


def catch_up(player_id: int | None, request: HttpRequest | None) -> bool:
    """The same for every game of a player's, oldest first. A page that shows progress asks this.

    Rules that must wait their turn at the solver do not hold it up, nor does a full disk.
    """
    if player_id is None:
        return True
    deadline = monotonic() + CATCH_UP_SECONDS
    behind = (
        Game.objects.filter(player=player_id)
        .alias(played=_last_number(Round), marked=_last_number(GradedRound))
        .filter(played__gt=F("marked"))
        .order_by("started_at")
    )
    with suppress(BusyError, OperationalError):
        return all(
            monotonic() < deadline and grade_game(game, request, deadline - monotonic())
            for game in behind
        )
    return False


def latest(game_id: UUID) -> GradedRound | None:
    return GradedRound.objects.filter(game=game_id).order_by("number").last()


def _rounds_after(game: Game, graded: GradedRound | None) -> QuerySet[Round]:
    return game.rounds.filter(number__gt=graded.number if graded else 0).order_by("number")


def _last_number(model: type[Round] | type[GradedRound]) -> Coalesce:
    numbers = model.objects.filter(game=OuterRef("pk")).order_by("-number").values("number")
    return Coalesce(Subquery(numbers[:1]), 0)


def _grade_batch(game: Game, solution: Callable[[str], Solution], deadline: float) -> bool:
    """Whether there may be more to do. Nothing is locked while the grades are worked out."""
    previous = latest(game.id)
    marked: list[MarkedRound] = []
    try:
        for record in _rounds_after(game, previous)[:BATCH]:
            marked.append(mark_round(record, solution(record.rules)))
            if monotonic() > deadline:
                break
    finally:
        # A solver too busy for one rule set must not cost the rounds before it.
        still_theirs = bool(marked) and _keep(game, previous, marked)
    return still_theirs


def _keep(game: Game, previous: GradedRound | None, marked: list[MarkedRound]) -> bool:
    """False if a sign-in or a reset took the rounds away meanwhile."""
    rows: list[GradedRound] = []
    for each in marked:
        rows.append(_following(rows[-1] if rows else previous, each))
    mistakes = [
        Mistake(game=game, number=each.record.number, step=step, cost=move.mark.cost)
        for each in marked
        for step, move in enumerate(each.moves)
        if not move.mark.right
    ]
    findings = findings_at_table(game.player_id, marked)
    rounds = Round.objects.filter(pk=marked[0].record.pk, game__player=game.player_id)
    with transaction.atomic():
        if not (lock_player(game.player_id) and rounds.exists()):
            return False
        if latest(game.id) == previous:  # Or another request got there first.
            GradedRound.objects.bulk_create(rows)
            Mistake.objects.bulk_create(mistakes)
            learn_from_table(game.player_id, marked, findings)
    return True


def _following(previous: GradedRound | None, marked: MarkedRound) -> GradedRound:
    record = marked.record
    return GradedRound(
        game_id=record.game_id,
        number=record.number,
        played_at=record.played_at,
        opens_sitting=not previous or record.played_at - previous.played_at >= SITTING_ENDS_AFTER,
        balance=record.balance + record.net,
        marks=[move.mark for move in marked.moves],
        totals=marked.totals.plus(Totals(*previous.totals) if previous else Totals()),
    )
