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
    Outcome.RESCUE: Fraction(-1, 2),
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
    """What an outcome wins or loses, per point on the hand. For a bonus, see `result`."""
    return rules.payout if outcome is Outcome.BLACKJACK else _PAYS[outcome]


def result(rules: Rules, hand: Hand) -> Amount:
    """What a hand has won or lost the player."""
    if hand.outcome is None:
        return 0
    bonus = rules.variant.bonus(hand) if hand.outcome is Outcome.BONUS else None
    odds = bonus.pays if bonus else pays(rules, hand.outcome)
    return odds * (hand.bet + hand.free if odds > 0 else hand.bet)


def at_once(rules: Rules, hand: Hand) -> Outcome | None:
    """The outcome of a hand that has drawn a card, if it need not wait for the dealer."""
    if hand.total.bust:
        return Outcome.BUST
    if rules.is_charlie(len(hand.cards)):
        return Outcome.CHARLIE
    if rules.variant.every_21_wins and hand.total.points == 21:
        return Outcome.BONUS if rules.variant.bonus(hand) else Outcome.WIN
    return None


def showdown(rules: Rules, hand: Hand, dealer: tuple[Card, ...]) -> Outcome:
    """The outcome of a blackjack, or a hand still standing, against the dealer's finished hand."""
    if hand.is_blackjack:
        matched = is_blackjack(dealer) and not rules.variant.every_21_wins
        return Outcome.PUSH if matched else Outcome.BLACKJACK
    if is_blackjack(dealer):
        return Outcome.LOSE
    ours, theirs = hand.total, total(dealer)
    if theirs.points in rules.variant.pushing_totals:
        return Outcome.PUSH
    if theirs.bust or ours.points > theirs.points:
        return Outcome.WIN
    return Outcome.PUSH if ours.points == theirs.points else Outcome.LOSE
