"""A player’s shoes. A secret leaves this module only once its shoe is retired."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.db.models import F, Max, Min, OuterRef, QuerySet, Subquery

from game.display.vocabulary import vocabulary_of
from game.engine.cards import Card
from game.engine.game_types import GameType
from game.engine.rules import Rules
from game.engine.shoe import Shoe
from game.records import models
from game.records.pages.games import games_of, in_batches
from game.records.pages.proof import Proof, prove


@dataclass(frozen=True, slots=True)
class PastShoe:
    """`secret` is None while the shoe is in play. `first` and `last` number its rounds."""

    fingerprint: str
    game_id: str
    type: GameType
    rules: Rules
    phrase: str
    secret: str | None
    retired_at: datetime | None
    first: int | None
    last: int | None

    @property
    def game_name(self) -> str:
        return vocabulary_of(self.type).game_name

    @property
    def short_name(self) -> str:
        return self.fingerprint[:8]

    @property
    def dealt(self) -> str:
        if not self.first:
            return "no rounds"
        if self.first == self.last:
            return f"round {self.first:,}"
        return f"rounds {self.first:,} to {self.last:,}"

    @property
    def top_card(self) -> tuple[Card | None, ...]:
        """Face down while the shoe is in play."""
        return (
            Shoe.shuffle(self.rules, self.secret, self.phrase).order[:1] if self.secret else (None,)
        )


def shoes_of(player_id: int | None) -> QuerySet[models.Shoe]:
    """Those in play, and then the latest to be retired."""
    shoes = models.Shoe.objects.filter(game__in=games_of(player_id))
    return shoes.order_by(F("retired_at").desc(nulls_first=True), "fingerprint")


def shown(shoes: QuerySet[models.Shoe]) -> Iterator[PastShoe]:
    rounds = models.Round.objects.filter(shoe=OuterRef("pk")).values("shoe")
    rows = models.Shoe.objects.annotate(
        type=F("game__type"),
        first=Subquery(rounds.annotate(found=Min("number")).values("found")),
        last=Subquery(rounds.annotate(found=Max("number")).values("found")),
    )
    for row in in_batches(shoes, rows):
        yield PastShoe(
            row.fingerprint,
            row.game_id.hex,
            GameType(row.type),
            row.rules,
            row.phrase,
            row.secret if row.retired_at else None,
            row.retired_at,
            row.first,
            row.last,
        )


def proof_of(shoe: PastShoe) -> Proof | None:
    if shoe.secret is None:
        return None
    rounds = models.Round.objects.filter(shoe_id=shoe.fingerprint).select_related("game")
    return prove(shoe.rules, shoe.secret, shoe.phrase, list(rounds.order_by("number")))
