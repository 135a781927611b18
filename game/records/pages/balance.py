"""The balance after every round, as a chart."""

from math import ceil
from typing import NamedTuple
from uuid import UUID

from django.db.models import BigIntegerField, Count, F, Max, Min, QuerySet, Sum, Value
from django.db.models.functions import Cast, Greatest, Least

from game.display.graph import MOST_POINTS, Graph, Point, Series, graph
from game.display.vocabulary import vocabulary_of
from game.engine.game_types import GameType
from game.records import models
from game.records.pages.games import rounds_played, summed

# Older ones are left off, so that no history is too long to draw at once.
MOST_ROUNDS = 20_000
MOST_GAMES = 300
# Beyond so many rounds, the database gives only the lowest and highest balance of each stretch.
MOST_ONE_BY_ONE = 1_000

Rounds = QuerySet[models.Round]


class Stretch(NamedTuple):
    """Some rounds in a row, with two balances in halves. For one round: before, and after."""

    game: UUID
    place: int
    rounds: int
    first: int
    second: int


def balance_graph(title: str, game_type: GameType, games: QuerySet[models.Game]) -> Graph:
    """Games follow one another on one line, which jumps at a reload or a new game."""
    games = games.filter(type=game_type)
    lengths = list(games.annotate(played=rounds_played()).values_list("pk", "played")[:MOST_GAMES])
    played = sum(length for _, length in lengths)
    if not played:
        return Graph(title)
    drawn = min(played, MOST_ROUNDS)
    if len(lengths) == MOST_GAMES:
        played = games.aggregate(played=Sum(rounds_played()))["played"]
    parts, start = _latest_rounds(lengths)
    ages = {game: age for age, (game, _) in enumerate(lengths)}
    step = 1 if drawn <= MOST_ONE_BY_ONE else ceil(2 * drawn / MOST_POINTS)
    done = played - drawn
    points: list[Point] = [(done, balance) for balance in start.values_list("balance", flat=True)]
    stretches = (each for part in parts for each in _stretches(part, step))
    for _, _, rounds, *halves in sorted(stretches, key=lambda each: (-ages[each.game], each.place)):
        first, second = (amount / 2 for amount in halves)
        held = points[-1][1] if points else None
        if step > 1 and held is not None and float(held) > (first + second) / 2:
            first, second = second, first
        if held != first:
            points.append((done, first))
        points.append((done := done + rounds, second))
    # A reload or a new game shows in the next round's balance, but the last has no next round.
    for last in summed(games[:1]) if points else ():
        if (last.rounds or last.ended_at is None) and last.balance != points[-1][1]:
            points.append((done, last.balance))
    x_label = f"Rounds played (the latest {drawn:,})" if played > drawn else "Rounds played"
    return graph(title, [Series(vocabulary_of(game_type).title, points)], x_label=x_label)


def _latest_rounds(lengths: list[tuple[UUID, int]]) -> tuple[list[Rounds], Rounds]:
    """The end of a game that is cut short, if any, then the whole games; and the first round."""
    rounds, room = models.Round.objects.all(), MOST_ROUNDS
    whole: list[UUID] = []
    for game, length in lengths:
        if length > room > 0:
            end = rounds.filter(game=game, number__gt=length - room)
            return [end, rounds.filter(game__in=whole)], end.filter(number=length - room + 1)
        if length and room:
            whole.append(game)
            room -= length
    return [rounds.filter(game__in=whole)], rounds.filter(game=whole[-1], number=1)


def _stretches(rounds: Rounds, step: int) -> list[Stretch]:
    before, after = (Cast(each, BigIntegerField()) for each in ("balance", F("balance") + F("net")))
    if step == 1:
        rows = rounds.values_list("game_id", "number", Value(1), before, after)
        return [Stretch(*row) for row in rows]
    stretches = rounds.values_list("game_id", (F("number") - 1) / step).annotate(
        Count("number"), low=Min(Least(before, after)), high=Max(Greatest(before, after))
    )
    return [Stretch(*row) for row in stretches]
