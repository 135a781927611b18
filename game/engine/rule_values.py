"""The figures that a rule may take, for a rule set and for the reader of signs that it calls."""

from fractions import Fraction

DECKS = range(1, 9)
HANDS = range(1, 5)
CHARLIES = range(5, 8)
PAYOUTS = {odds: Fraction(odds.replace(":", "/")) for odds in ("3:2", "7:5", "6:5", "1:1", "2:1")}
# A shoe is shuffled when one card in this many is left.
SHUFFLE_AT = {"round": 1, "half": 2, "quarter": 4, "sixth": 6}
