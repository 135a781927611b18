"""What is kept of a graded round: a mark for each move, and sums."""

from operator import add, sub
from typing import NamedTuple

from game.coach.grading import Basis
from game.engine.moves import Move


class Mark(NamedTuple):
    """`cost` is in hundredths. `fate` is 1 where the move went on to win, -1 to lose, else 0."""

    basis: Basis
    best: Move
    cost: int
    hinted: bool
    fate: int

    @classmethod
    def restored(cls, stored: tuple[str, str, int, bool, int]) -> "Mark":
        basis, best, cost, hinted, fate = stored
        return cls(Basis(basis), Move(best), cost, hinted, fate)

    @property
    def right(self) -> bool:
        return self.basis is not Basis.MISTAKE

    @property
    def good_but_lost(self) -> bool:
        return self.right and self.fate < 0

    @property
    def bad_but_won(self) -> bool:
        return not self.right and self.fate > 0


class Totals(NamedTuple):
    """Sums over some rounds, with amounts in hundredths. Stored as a list: add only at the end.

    `swing` sums the square of each round's luck. `given_up` is what a forfeit lost. `unaided`
    counts the decisions made with no hint showing, and `right` those of them that were right.
    """

    rounds: int = 0
    bets: int = 0
    net: int = 0
    expected: float = 0.0
    cost: int = 0
    swing: float = 0.0
    given_up: int = 0
    unaided: int = 0
    right: int = 0
    hinted: int = 0
    mistakes: int = 0
    good_but_lost: int = 0
    bad_but_won: int = 0

    def plus(self, other: "Totals") -> "Totals":
        return Totals(*map(add, self, other))

    def less(self, other: "Totals") -> "Totals":
        return Totals(*map(sub, self, other))

    @property
    def rules(self) -> int:
        return round(self.expected)

    @property
    def luck(self) -> int:
        """The rest, so the rules less the mistakes plus luck are the result exactly."""
        return self.net - self.rules + self.cost
