"""The sums that are kept of a game's graded rounds."""

from operator import add, sub
from typing import NamedTuple


class Totals(NamedTuple):
    """Sums over some rounds, with amounts in hundredths. Stored as a list: add only at the end.

    `swing` sums the square of each round's luck. `given_up` is what a forfeit lost. `unaided`
    counts the decisions made with no hint showing, and `right` those of them that were right.
    `counted` are the moves that rightly left the chart, and `passed` the clear indices not played.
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
    counted: int = 0
    passed: int = 0

    def plus(self, other: "Totals") -> "Totals":
        return Totals(*map(add, self, other))

    def less(self, other: "Totals") -> "Totals":
        return Totals(*map(sub, self, other))

    @property
    def rules(self) -> int:
        return round(self.expected)

    @property
    def luck(self) -> int:
        """The rest, so that the parts of a result add up to it exactly."""
        return self.net - self.rules + self.cost + self.given_up
