"""The arithmetic of insurance and even money, over every card that could be in the hole."""

from dataclasses import dataclass, replace
from fractions import Fraction

from game.engine.amounts import Amount
from game.engine.cards import DECK, Card
from game.engine.games import Kind
from game.engine.moves import Move, decision_for
from game.engine.rules import CHOICES, Rules
from game.engine.settlement import INSURANCE_PAYS, INSURANCE_STAKE
from game.felt import words
from game.solver import best_move, move_values, ten_in_hole
from guide.stacking import BET

BLACKJACK = ("A", "K")
BREAK_EVEN = Fraction(1, INSURANCE_PAYS + 1)


@dataclass(frozen=True, slots=True)
class Reckoning:
    """One result if the hole card is a ten, and another if it is not."""

    unseen: int
    tens: int
    with_ten: Amount
    without: Amount

    @classmethod
    def of(
        cls, rules: Rules, hand: tuple[Card, ...], with_ten: Amount, without: Amount
    ) -> "Reckoning":
        unseen = rules.decks * len(DECK) - len(hand) - 1
        return cls(unseen, round(unseen * ten_in_hole(rules, hand)), with_ten, without)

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


@dataclass(frozen=True, slots=True)
class EvenMoney:
    """What declining and accepting are worth, in bets."""

    rules: Rules
    waiting: float
    taking: float
    take: bool

    @property
    def payout(self) -> str:
        return words.payout(self.rules, Kind.CHIPS)


@dataclass(frozen=True, slots=True)
class Insurance:
    rules: Rules
    stake: Amount = BET * INSURANCE_STAKE
    pays: int = INSURANCE_PAYS
    break_even: float = float(BREAK_EVEN)

    @property
    def side_bet(self) -> Reckoning:
        return self._side_bet(())

    @property
    def holding_twenty(self) -> Reckoning:
        return self._side_bet(("K", "Q"))

    @property
    def loss(self) -> float:
        """Of the side bet, on average."""
        return -self.side_bet.average / float(self.stake)

    @property
    def waiting(self) -> Reckoning:
        return Reckoning.of(self.rules, BLACKJACK, 0, BET * self.rules.payout)

    @property
    def taking(self) -> Reckoning:
        return Reckoning.of(self.rules, BLACKJACK, BET, BET)

    @property
    def even_money(self) -> EvenMoney:
        return _even_money(self.rules)

    @property
    def by_payout(self) -> list[EvenMoney]:
        offers = [_even_money(replace(self.rules, blackjack=odds)) for odds in CHOICES["blackjack"]]
        return sorted(offers, key=lambda offer: -offer.waiting)

    def _side_bet(self, hand: tuple[Card, ...]) -> Reckoning:
        return Reckoning.of(self.rules, hand, self.stake * self.pays, -self.stake)


def _even_money(rules: Rules) -> EvenMoney:
    offering = replace(rules, insurance=True)
    values = move_values(offering, decision_for(offering, BLACKJACK, "A"))
    take = best_move(values) is Move.EVEN_MONEY
    return EvenMoney(rules, values[Move.DECLINE], values[Move.EVEN_MONEY], take)
