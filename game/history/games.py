"""A player’s games, each with the sum that gives its balance."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Aggregate, Count, OuterRef, QuerySet, Subquery, Sum

from game.engine.amounts import Amount
from game.engine.games import POINTS_ROUNDS, START, Kind
from game.engine.rules import Rules, from_query
from game.felt.words import GAME_NAMES
from game.records import models


@dataclass(frozen=True, slots=True)
class PastGame:
    id: str
    kind: Kind
    rules: Rules
    started_at: datetime
    ended_at: datetime | None
    finished: bool
    rounds: int
    won: Amount
    reloaded: Amount

    @property
    def name(self) -> str:
        return GAME_NAMES[self.kind]

    @property
    def start(self) -> Amount:
        return START[self.kind]

    @property
    def balance(self) -> Amount:
        return self.start + self.won + self.reloaded

    @property
    def state(self) -> str:
        if self.ended_at is None:
            return "In play"
        if not self.finished:
            return "Left for a new game"
        return "Finished" if self.rounds >= POINTS_ROUNDS else "Out of points"

    @property
    def review_address(self) -> str:
        return f"/review/{self.id}/{'?all=1' if self.kind is Kind.CHIPS else ''}"


def games_of(player_id: int | None) -> QuerySet[models.Game]:
    """Newest first. Every game, round and shoe that a page shows is reached through this."""
    games = models.Game.objects.order_by("-started_at", "-id")
    return games.none() if player_id is None else games.filter(player_id=player_id)


def summed(games: QuerySet[models.Game]) -> list[PastGame]:
    """In one query, however many games and rounds there are."""
    rounds, reloads = models.Round.objects.all(), models.Reload.objects.all()
    rows = games.annotate(
        played=_for_each_game(rounds, Count("number")),
        won=_for_each_game(rounds, Sum("net")),
        reloaded=_for_each_game(reloads, Sum("amount")),
    )
    return [
        PastGame(
            row.id.hex,
            Kind(row.kind),
            from_query(row.rules),
            row.started_at,
            row.ended_at,
            row.finished,
            row.played or 0,
            row.won or 0,
            row.reloaded or 0,
        )
        for row in rows
    ]


def _for_each_game(
    rows: QuerySet[models.Round] | QuerySet[models.Reload], total: Aggregate
) -> Subquery:
    own = rows.filter(game=OuterRef("pk")).values("game")
    return Subquery(own.annotate(total=total).values("total"))
