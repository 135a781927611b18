"""The arithmetic of insurance and even money, over every card that could be in the hole."""

from dataclasses import dataclass, replace

from game.advice.insurance import HoleCardOdds
from game.display.vocabulary import CHIPS
from game.engine.amounts import Amount
from game.engine.cards import Card
from game.engine.moves import Move, decision_for
from game.engine.rules import CHOICES, Rules
from game.engine.settlement import INSURANCE_PAYS, INSURANCE_STAKE
from game.solver import best_move, move_values
from game.solver.insurance import BREAK_EVEN
from guide.required_rules import EVEN_MONEY
from guide.stacked_decks import BET

BLACKJACK = ("A", "K")


@dataclass(frozen=True, slots=True)
class EvenMoney:
    """What declining and accepting are worth, in bets."""

    rules: Rules
    waiting: float
    taking: float
    take: bool

    @property
    def payout(self) -> str:
        return CHIPS.payout(self.rules)


@dataclass(frozen=True, slots=True)
class Insurance:
    rules: Rules
    stake: Amount = BET * INSURANCE_STAKE
    pays: int = INSURANCE_PAYS
    break_even: float = BREAK_EVEN

    @property
    def side_bet(self) -> HoleCardOdds:
        return self._side_bet(())

    @property
    def holding_twenty(self) -> HoleCardOdds:
        return self._side_bet(("K", "Q"))

    @property
    def loss(self) -> float:
        """Of the side bet, on average."""
        return -self.side_bet.average / float(self.stake)

    @property
    def waiting(self) -> HoleCardOdds:
        return HoleCardOdds.of(self.rules, BLACKJACK, 0, BET * self.rules.payout)

    @property
    def taking(self) -> HoleCardOdds:
        return HoleCardOdds.of(self.rules, BLACKJACK, BET, BET)

    @property
    def even_money_offered(self) -> bool:
        return EVEN_MONEY.is_met(self.rules)

    @property
    def even_money(self) -> EvenMoney:
        return _even_money(self.rules)

    @property
    def by_payout(self) -> list[EvenMoney]:
        offers = [_even_money(replace(self.rules, blackjack=odds)) for odds in CHOICES["blackjack"]]
        return sorted(offers, key=lambda offer: -offer.waiting)

    def _side_bet(self, hand: tuple[Card, ...]) -> HoleCardOdds:
        return HoleCardOdds.of(self.rules, hand, self.stake * self.pays, -self.stake)


def _even_money(rules: Rules) -> EvenMoney:
    offering = EVEN_MONEY.met(rules)
    values = move_values(offering, decision_for(offering, BLACKJACK, "A"))
    take = best_move(values) is Move.EVEN_MONEY
    return EvenMoney(rules, values[Move.DECLINE], values[Move.EVEN_MONEY], take)
