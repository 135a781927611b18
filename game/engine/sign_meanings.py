"""What a phrase of a sign can mean, and how the figures in one are read."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from game.engine.free_bet import FreeBet
from game.engine.hand import Hand
from game.engine.rule_values import HANDS, PAYOUTS, SHUFFLE_AT
from game.engine.shorthand import EARLY, LATE, WORDS
from game.engine.spanish import Spanish21
from game.engine.variant import Variant

# Things that a sign may say which are no rule's key.
GAME, HOLE_CARD, HARD_17 = "game", "hole card", "hard 17"


class Meaning(NamedTuple):
    """`rules` has values as an address writes them. A `note` is told to whoever typed the phrase,
    and a `fault` refuses it. Both follow the phrase itself. One that is `only_in` a relative
    needs that game to be named. `dealt` is a share of the shoe that no rule deals exactly.
    `loose` odds do not say what they are paid on."""

    rules: dict[str, str] = {}
    shorthand: bool = False
    note: str = ""
    fault: str = ""
    only_in: Variant | None = None
    dealt: Fraction | None = None
    loose: bool = False


Reader = Callable[[re.Match[str]], Meaning]

_SHARES_DEALT = {word: 1 - Fraction(1, part) for word, part in SHUFFLE_AT.items() if part > 1}
_LEAST_DEALT, _MOST_DEALT = Fraction(2, 5), Fraction(24, 25)
# These say how much of any shoe is dealt, and not how many decks it has.
_PLAIN_FRACTIONS = {("1", "2"), ("2", "3"), ("3", "4"), ("4", "5"), ("5", "6")}
_TIMES = {"once": "1", "twice": "2"}
SPLIT_HANDS = HANDS[1:]

CANNOT = Meaning(fault="is a real rule, but not one that Upcard can play.")
CUT_OFF = Meaning(fault="may be what is cut off. Write how much is dealt, as in 4.5/6 or 75%.")
NOTHING = Meaning()
SPANISH, FREE_BET = Meaning(only_in=Spanish21()), Meaning(only_in=FreeBet())


def says(**rules: str) -> Meaning:
    return Meaning(rules)


def _bonus(found: re.Match[str], *cards: str) -> Meaning:
    """Spanish 21's, if it pays what the sign says."""
    bonus, odds = Spanish21().bonus(Hand(cards)), Fraction(*map(int, found.groups()[-2:]))
    return SPANISH if bonus and bonus.pays == odds else CANNOT


def long_21(found: re.Match[str]) -> Meaning:
    return _bonus(found, *"A" * int(found[1]))


def three_card_bonus(found: re.Match[str]) -> Meaning:
    kind = found[1] or found[2] or "mixed"
    suits = "SSS" if "spade" in kind else "SHD" if kind == "mixed" else "HHH"
    return _bonus(found, *map(str.__add__, "678", suits))


def counted(key: str, allowed: range) -> Reader:
    def read(found: re.Match[str]) -> Meaning:
        number = int(next(filter(None, found.groups())))
        return Meaning({key: str(number)}) if number in allowed else CANNOT

    return read


def payout(found: re.Match[str]) -> Meaning:
    odds = ":".join(filter(None, found.groups()))
    return Meaning({"blackjack": odds}) if odds in PAYOUTS else CANNOT


def loose_odds(found: re.Match[str]) -> Meaning:
    return payout(found)._replace(loose=True)


def or_paid_on(other: str, odds: str) -> Meaning:
    fault = f"may be what {other} pays, or a blackjack. Say which."
    return Meaning({"blackjack": odds}, fault=fault, loose=True)


def splits(found: re.Match[str]) -> Meaning:
    """Signs count the first split among their resplits as often as not."""
    times = int(_TIMES.get(found["times"], found["times"]))
    hands = {max(times + 1, 3), times + 2} if found["again"] else {times + 1}
    if found["hands"] and not (hands := hands & {int(found["hands"])}):
        return Meaning(fault="gives two numbers of hands. Keep one.")
    if len(dealt := hands.intersection(SPLIT_HANDS)) > 1:
        return Meaning(fault="may or may not count the first split. Say how many hands it makes.")
    return says(hands=str(dealt.pop())) if dealt else CANNOT


def aces_to(found: re.Match[str]) -> Meaning:
    note = "is taken as the limit for every pair, as Upcard has no separate one for aces."
    return Meaning({"resplit_aces": "yes", "hands": found[1]}, note=note)


def _dealt(share: Fraction, **more: str) -> Meaning:
    if not 0 < share <= _MOST_DEALT:
        return Meaning(fault="is no share of a shoe that could be dealt.")
    if share < _LEAST_DEALT:
        return CUT_OFF
    nearest = min(_SHARES_DEALT, key=lambda word: abs(_SHARES_DEALT[word] - share))
    dealt = _SHARES_DEALT[nearest]
    note = f"is taken as the nearest that Upcard deals: {float(dealt):.0%} of the shoe."
    exact = Meaning({"shuffle": nearest, **more}, shorthand=True)
    return exact if dealt == share else exact._replace(note=note, dealt=share)


def per_cent(found: re.Match[str]) -> Meaning:
    return _dealt(Fraction(found[1].replace(",", ".")) / 100)


def decks_dealt(found: re.Match[str]) -> Meaning:
    decks = {} if found.groups() in _PLAIN_FRACTIONS else {"decks": found[2]}
    return _dealt(Fraction(found[1].replace(",", ".")) / int(found[2]), **decks)


def for_half(found: re.Match[str]) -> Meaning:
    return says(surrender=LATE if "late" in found[0] else "yes")


def in_shorthand(word: str) -> Meaning:
    key, value = WORDS[word]
    meant = _SAID_IN_FULL.get(word, Meaning({key: value}))
    return meant._replace(shorthand=True)


EARLY_SURRENDER = says(surrender=EARLY, peek="no")
EARLY_TEN = says(surrender="not-ace", peek="no")
NO_HOLE_CARD = Meaning({HOLE_CARD: "no"})
OBO = Meaning({"peek": "yes", HOLE_CARD: "no"}, note="plays the same as a dealer who peeks.")
_SAID_IN_FULL = {
    "es": EARLY_SURRENDER,
    "es10": EARLY_TEN,
    "enhc": NO_HOLE_CARD,
    "nhc": NO_HOLE_CARD,
    "obo": OBO,
}
ONE_OR_BOTH = Meaning(fault="may forbid one of the two, or both. Give each a sentence of its own.")
ALL_OR_LAST = Meaning(
    fault="may forbid them all, or only the last. Give each a sentence of its own."
)
