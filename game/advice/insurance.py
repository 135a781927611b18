"""The arithmetic of a choice against an ace, over every card that could be in the hole."""

from dataclasses import dataclass

from game.display.vocabulary import CHIPS
from game.engine.amounts import Amount
from game.engine.cards import Card
from game.engine.moves import Move
from game.engine.rules import Rules
from game.engine.settlement import INSURANCE_PAYS, INSURANCE_STAKE
from game.solver import best_move
from game.solver.insurance import BREAK_EVEN, insurance_values
from game.solver.shoe import SIZE, TEN, left_in_shoe

BLACKJACK = ("A", "K")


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
    def ten_share(self) -> float:
        return self.chance * self.with_ten

    @property
    def other_share(self) -> float:
        return (1 - self.chance) * self.without

    @property
    def total(self) -> Amount:
        return self.from_tens + self.from_others

    @property
    def average(self) -> float:
        return float(self.total / self.unseen)


@dataclass(frozen=True, slots=True)
class Insurance:
    """Insurance and even money on one bet, from a fresh shoe, whether or not they are offered."""

    rules: Rules
    bet: int
    pays = INSURANCE_PAYS
    break_even = BREAK_EVEN

    @property
    def stake(self) -> Amount:
        return self.bet * INSURANCE_STAKE

    @property
    def side_bet(self) -> HoleCardOdds:
        return HoleCardOdds.of(self.rules, (), self.stake * self.pays, -self.stake)

    @property
    def holding_twenty(self) -> HoleCardOdds:
        return HoleCardOdds.of(self.rules, ("K", "Q"), self.stake * self.pays, -self.stake)

    @property
    def loss(self) -> float:
        """Of the side bet, on average."""
        return -self.side_bet.average / float(self.stake)

    @property
    def waiting(self) -> HoleCardOdds:
        return HoleCardOdds.of(self.rules, BLACKJACK, 0, self.bet * self.rules.payout)

    @property
    def taking(self) -> HoleCardOdds:
        return HoleCardOdds.of(self.rules, BLACKJACK, self.bet, self.bet)

    @property
    def insure(self) -> bool:
        return self._is_best(Move.INSURE, self.side_bet)

    @property
    def take_even_money(self) -> bool:
        return self._is_best(Move.EVEN_MONEY, self.waiting)

    @property
    def payout(self) -> str:
        return CHIPS.payout(self.rules)

    @property
    def by_payout(self) -> list["Insurance"]:
        """The same in bets, for each payout of a blackjack from the largest down."""
        tables = (self.rules.changed("blackjack", odds) for odds in self.rules.choices("blackjack"))
        return [Insurance(each, bet=1) for each in sorted(tables, key=lambda each: -each.payout)]

    def _is_best(self, offer: Move, hole: HoleCardOdds) -> bool:
        return best_move(insurance_values(self.rules, (Move.DECLINE, offer), hole.chance)) is offer
