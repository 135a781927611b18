"""The choice that comes before play, against an ace."""

from game.engine.hand import Hand, Outcome
from game.engine.moves import Move
from game.engine.rules import Rules
from game.engine.settlement import INSURANCE_PAYS, INSURANCE_STAKE, pays, showdown

BLACKJACK = Hand(("A", "T"))
# The chance of a ten in the hole at which insurance neither gains nor loses.
BREAK_EVEN = 1 / (1 + INSURANCE_PAYS)


def insurance_values(rules: Rules, moves: tuple[Move, ...], ten: float) -> dict[Move, float]:
    """With this chance of a ten in the hole. `insure` is the side bet alone, beside a 0."""
    if Move.EVEN_MONEY in moves:
        return {
            Move.DECLINE: blackjack_value(rules, ten),
            Move.EVEN_MONEY: float(pays(rules, Outcome.EVEN_MONEY)),
        }
    side_bet = float(INSURANCE_STAKE) * (INSURANCE_PAYS * ten - (1 - ten))
    return {Move.DECLINE: 0.0, Move.INSURE: side_bet}


def blackjack_value(rules: Rules, matched: float) -> float:
    """What a blackjack is worth, with this chance that the dealer has one too."""
    won, tied = (float(pays(rules, outcome)) for outcome in (Outcome.BLACKJACK, both(rules)))
    return (1 - matched) * won + matched * tied


def both(rules: Rules) -> Outcome:
    """The outcome of a blackjack against the dealer's."""
    return showdown(rules, BLACKJACK, BLACKJACK.cards)
