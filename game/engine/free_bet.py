"""Free Bet: the house stakes most doubles and splits, and a dealer's 22 pushes."""

from game.engine.cards import value
from game.engine.hand import Hand
from game.engine.variant import Variant


class FreeBet(Variant):
    key = "free-bet"
    name = "Free Bet"
    fewest_decks = 4
    usual = {"soft17": "hit", "resplit_aces": True, "surrender": False}
    open_rules = ("decks", "shuffle", "soft17", "blackjack", "even_money")

    side_bets = counting = False
    pushing_totals = (22,)
    free_stakes = True

    def doubles_free(self, hand: Hand) -> bool:
        return len(hand.cards) == 2 and not hand.total.soft and 9 <= hand.total.points <= 11

    def splits_free(self, pair: Hand) -> bool:
        return value(pair.cards[0]) != 10
