"""The stretch of a game that a review covers: one sitting, or all of it."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone

from game.coach.backlog import SITTING_ENDS_AFTER
from game.coach.graded_rounds import Totals
from game.coach.models import GradedRound
from game.display.vocabulary import Vocabulary, vocabulary_of
from game.engine.game_types import GameType
from game.records.models import Game
from game.responses import address


@dataclass(frozen=True, slots=True)
class Stretch:
    """`before` holds the game's totals ahead of `first`. `earlier` and `later` number a round of
    the neighbouring sittings, and are 0 where there is none."""

    game: Game
    first: GradedRound
    last: GradedRound
    before: Totals
    whole: bool
    earlier: int = 0
    later: int = 0

    @property
    def type(self) -> GameType:
        return GameType(self.game.type)

    @property
    def words(self) -> Vocabulary:
        return vocabulary_of(self.type)

    @property
    def endless(self) -> bool:
        return self.type.format.endless

    @property
    def has_alternatives(self) -> bool:
        return self.endless and bool(self.whole or self.earlier or self.later)

    @property
    def name(self) -> str:
        if self.whole:
            return "The whole game" if self.endless else "Your game"
        if self.later:
            return "An earlier sitting"
        ended = self.game.ended_at or timezone.now() - self.last.played_at >= SITTING_ENDS_AFTER
        return "Your last sitting" if ended else "This sitting"

    @property
    def scope(self) -> str:
        return "all=1" if self.whole else f"sitting={self.first.number}"

    @property
    def address(self) -> str:
        return address("review:review", self.game.id.hex, query=self.scope)

    @property
    def numbers(self) -> tuple[int, int]:
        return self.first.number, self.last.number

    @property
    def totals(self) -> Totals:
        return self.up_to(self.last)

    def up_to(self, graded: GradedRound) -> Totals:
        return Totals(*graded.totals).less(self.before)


def stretch_of(game: Game, sitting: int | None = None, *, whole: bool = False) -> Stretch | None:
    """`sitting` numbers any round of the one wanted, by default the latest.

    None if no round has been graded. A game of fixed length is always taken whole.
    """
    graded = game.graded.order_by("number")
    opening, latest = graded.first(), graded.last()
    if opening is None or latest is None:
        return None
    if whole or not GameType(game.type).format.endless:
        return Stretch(game, opening, latest, Totals(), whole=True)
    openings = graded.filter(opens_sitting__in=[True])
    first = openings.filter(number__lte=sitting or latest.number).last() or opening
    following = openings.filter(number__gt=first.number).first()
    previous = _before(graded, first)
    return Stretch(
        game,
        first,
        (following and _before(graded, following)) or latest,
        Totals(*previous.totals) if previous else Totals(),
        whole=False,
        earlier=previous.number if previous else 0,
        later=following.number if following else 0,
    )


def _before(graded: QuerySet[GradedRound], row: GradedRound) -> GradedRound | None:
    return graded.filter(number__lt=row.number).last()
