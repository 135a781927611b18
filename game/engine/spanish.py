"""Spanish 21: the four 10s are out of the deck, and the player gets much else in return."""

from fractions import Fraction

from game.engine.cards import DECK
from game.engine.hand import Hand
from game.engine.variant import Bonus, Variant

_BY_CARDS = {
    5: Bonus("Five-card 21", Fraction(3, 2)),
    6: Bonus("Six-card 21", 2),
    7: Bonus("21 of seven cards or more", 3),
}
_BY_RANKS = {
    ranks: (
        Bonus("-".join(ranks), Fraction(3, 2)),
        Bonus(f"{'-'.join(ranks)} in one suit", 2),
        Bonus(f"{'-'.join(ranks)} in spades", 3),
    )
    for ranks in ("678", "777")
}


class Spanish21(Variant):
    key = "spanish"
    name = "Spanish 21"
    deck = tuple(card for card in DECK if card[0] != "T")
    fewest_decks = 4
    usual = {"soft17": "hit", "resplit_aces": True, "hit_split_aces": True}
    open_rules = ("decks", "shuffle", "soft17")

    side_bets = counting = False
    every_21_wins = doubles_on_more_cards = rescue = True
    bonuses = (*_BY_CARDS.values(), *(bonus for each in _BY_RANKS.values() for bonus in each))

    def bonus(self, hand: Hand) -> Bonus | None:
        if hand.doubled:
            return None
        if prizes := _BY_RANKS.get("".join(sorted(card[0] for card in hand.cards))):
            mixed, suited, spades = prizes
            suit, *others = {card[1:] for card in hand.cards}
            return mixed if others or not suit else spades if suit == "S" else suited
        return _BY_CARDS.get(min(len(hand.cards), max(_BY_CARDS)))
