"""A player’s shoes. A secret leaves this module only once its shoe is retired."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.db.models import F, Max, Min, OuterRef, QuerySet, Subquery

from game.engine.cards import Card
from game.engine.games import Kind
from game.engine.shoe import Shoe, shuffled
from game.felt.words import GAME_NAMES
from game.history.games import games_of
from game.history.proof import Proof, prove
from game.records import models


@dataclass(frozen=True, slots=True)
class PastShoe:
    """`secret` is None while the shoe is in play. `first` and `last` number its rounds."""

    fingerprint: str
    game_id: str
    kind: Kind
    decks: int
    phrase: str
    secret: str | None
    retired_at: datetime | None
    first: int | None
    last: int | None

    @property
    def game_name(self) -> str:
        return GAME_NAMES[self.kind]

    @property
    def top_card(self) -> tuple[Card, ...]:
        return shuffled(self.decks, self.secret, self.phrase)[:1] if self.secret else ()


def shoes_of(player_id: int | None) -> QuerySet[models.Shoe]:
    """Those in play, and then the latest to be retired."""
    shoes = models.Shoe.objects.filter(game__in=games_of(player_id))
    return shoes.order_by(F("retired_at").desc(nulls_first=True), "fingerprint")


def shown(shoes: QuerySet[models.Shoe]) -> Iterator[PastShoe]:
    rounds = models.Round.objects.filter(shoe=OuterRef("pk")).values("shoe")
    rows = shoes.annotate(
        kind=F("game__kind"),
        first=Subquery(rounds.annotate(found=Min("number")).values("found")),
        last=Subquery(rounds.annotate(found=Max("number")).values("found")),
    )
    for row in rows.iterator(chunk_size=500):
        yield PastShoe(
            row.fingerprint,
            row.game_id.hex,
            Kind(row.kind),
            row.decks,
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
    return prove(
        Shoe.shuffle(shoe.decks, shoe.secret, shoe.phrase), list(rounds.order_by("number"))
    )
