"""Who won each hand and each side bet, and what that pays."""

from fractions import Fraction
from typing import NamedTuple

from game.engine.amounts import Amount
from game.engine.cards import Card
from game.engine.hand import Hand, Outcome, is_blackjack, total
from game.engine.rules import Rules
from game.engine.side_bets import PRIZES, Side, Win

INSURANCE_STAKE = Fraction(1, 2)
INSURANCE_PAYS = 2

_PAYS: dict[Outcome, Amount] = {
    Outcome.EVEN_MONEY: 1,
    Outcome.CHARLIE: 1,
    Outcome.WIN: 1,
    Outcome.PUSH: 0,
    Outcome.SURRENDER: Fraction(-1, 2),
    Outcome.LOSE: -1,
    Outcome.BUST: -1,
    Outcome.FORFEIT: -1,
}


class SideResult(NamedTuple):
    box: int
    side: Side
    stake: int
    win: Win | None

    @property
    def net(self) -> int:
        return self.stake * PRIZES[self.side][self.win] if self.win else -self.stake


def pays(rules: Rules, outcome: Outcome) -> Amount:
    """What an outcome wins or loses, per point on the hand."""
    return rules.payout if outcome is Outcome.BLACKJACK else _PAYS[outcome]


def showdown(hand: Hand, dealer: tuple[Card, ...]) -> Outcome:
    """The outcome of a hand still standing against the dealer's finished hand."""
    if is_blackjack(dealer):
        return Outcome.PUSH if hand.is_blackjack else Outcome.LOSE
    if hand.is_blackjack:
        return Outcome.BLACKJACK
    ours, theirs = hand.total, total(dealer)
    if theirs.bust or ours.points > theirs.points:
        return Outcome.WIN
    return Outcome.PUSH if ours.points == theirs.points else Outcome.LOSE
