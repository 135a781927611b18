"""The arithmetic of a choice against an ace, over every card that could be in the hole."""

from dataclasses import dataclass

from game.engine.amounts import Amount
from game.engine.cards import Card
from game.engine.rules import Rules
from game.solver.shoe import SIZE, TEN, left_in_shoe


@dataclass(frozen=True, slots=True)
class HoleCardOdds:
    """One result if the hole card is a ten, and another if it is not."""

    unseen: int
    tens: int
    with_ten: Amount
    without: Amount

    @classmethod
    def of(
        cls, rules: Rules, hand: tuple[Card, ...], with_ten: Amount, without: Amount
    ) -> "HoleCardOdds":
        left = left_in_shoe(rules, ("A", *hand))
        return cls(int(left[SIZE]), int(left[TEN]), with_ten, without)

    @property
    def chance(self) -> float:
        return self.tens / self.unseen

    @property
    def others(self) -> int:
        return self.unseen - self.tens

    @property
    def from_tens(self) -> Amount:
        return self.tens * self.with_ten

    @property
    def from_others(self) -> Amount:
        return self.others * self.without

    @property
    def total(self) -> Amount:
        return self.from_tens + self.from_others

    @property
    def average(self) -> float:
        return float(self.total / self.unseen)
