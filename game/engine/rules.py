"""A rule set, the ready-made ones, and their form in an address."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl

from game.engine.cards import Card, value
from game.engine.errors import RuleError, quoted
from game.engine.hand import Total

_YES_NO = {"yes": True, "no": False}

# Each key's values as an address writes them, and as `Rules` holds them.
CHOICES: dict[str, dict[str, Any]] = {
    "decks": {str(count): count for count in range(1, 9)},
    "shuffle": {word: word for word in ("round", "half", "quarter")},
    "soft17": {word: word for word in ("stand", "hit")},
    "blackjack": {word: word for word in ("3:2", "7:5", "6:5", "1:1", "2:1")},
    "peek": _YES_NO,
    "double": {word: word for word in ("any", "9-11", "10-11", "none")},
    "double_after_split": _YES_NO,
    "hands": {str(count): count for count in range(1, 5)},
    "pairs": {word: word for word in ("value", "rank")},
    "resplit_aces": _YES_NO,
    "hit_split_aces": _YES_NO,
    "surrender": _YES_NO,
    "insurance": _YES_NO,
    "charlie": {"no": None, "5": 5, "6": 6, "7": 7},
}
_WORDS = {key: {held: word for word, held in values.items()} for key, values in CHOICES.items()}
_PAYOUTS = {odds: Fraction(odds.replace(":", "/")) for odds in CHOICES["blackjack"]}
_DOUBLING_TOTALS = {"9-11": range(9, 12), "10-11": range(10, 12), "none": range(0)}
_SHUFFLE_AT = {"round": Fraction(1), "half": Fraction(1, 2), "quarter": Fraction(1, 4)}


@dataclass(frozen=True, slots=True)
class Rules:
    decks: int = 6
    shuffle: str = "quarter"
    soft17: str = "stand"
    blackjack: str = "3:2"
    peek: bool = True
    double: str = "any"
    double_after_split: bool = True
    hands: int = 4
    pairs: str = "value"
    resplit_aces: bool = False
    hit_split_aces: bool = False
    surrender: bool = True
    insurance: bool = True
    charlie: int | None = None

    def __post_init__(self) -> None:
        for key, words in _WORDS.items():
            if getattr(self, key) not in words:
                raise _no_such_value(key, str(getattr(self, key)))

    @property
    def payout(self) -> Fraction:
        """What a blackjack wins, in bets."""
        return _PAYOUTS[self.blackjack]

    def dealer_draws(self, total: Total) -> bool:
        return total.points < 17 or (total == (17, True) and self.soft17 == "hit")

    def doubles_on(self, total: Total) -> bool:
        return self.double == "any" or (
            not total.soft and total.points in _DOUBLING_TOTALS[self.double]
        )

    def is_pair(self, first: Card, second: Card) -> bool:
        return first[0] == second[0] if self.pairs == "rank" else value(first) == value(second)

    def is_charlie(self, cards: int) -> bool:
        """Whether so many cards, if they have not bust, win outright."""
        return self.charlie is not None and cards >= self.charlie

    @property
    def shuffle_at(self) -> int:
        """The shoe is shuffled after a round that leaves this many cards or fewer."""
        return int(_SHUFFLE_AT[self.shuffle] * 52 * self.decks)

    @property
    def key(self) -> str:
        """The key of the ready-made set that these rules equal, or "custom"."""
        return _KEYS.get(self, CUSTOM)

    @property
    def name(self) -> str:
        return NAMES[self.key]

    def word(self, key: str) -> str:
        """One rule's value as an address writes it."""
        return _WORDS[key][getattr(self, key)]

    def changed(self, key: str, word: str) -> "Rules":
        """These rules with one changed, its value as an address writes it."""
        if word not in CHOICES[key]:
            raise _no_such_value(key, word)
        return replace(self, **{key: CHOICES[key][word]})

    def differences(self, other: "Rules") -> tuple[str, ...]:
        return tuple(key for key in CHOICES if getattr(self, key) != getattr(other, key))

    @property
    def query(self) -> str:
        """The shortest query string that names these rules. It is their stored form too."""
        return _query(self)

    @property
    def params(self) -> list[tuple[str, str]]:
        """The same, as the fields of a form."""
        return parse_qsl(self.query)


CUSTOM = "custom"
STANDARD = Rules()
HOME = Rules(decks=1, shuffle="round", hands=2, surrender=False, insurance=False, charlie=5)
TOUGH = Rules(
    decks=8, soft17="hit", blackjack="6:5", double="10-11", hands=2, pairs="rank", surrender=False
)
CLASSIC = Rules(hands=3, surrender=False)

READY_MADE = {"standard": STANDARD, "home": HOME, "tough": TOUGH, "classic": CLASSIC}
NAMES = {
    "standard": "Standard",
    "home": "Home game",
    "tough": "Tough dealer",
    "classic": "Classic",
    CUSTOM: "Custom",
}
_KEYS = {rules: key for key, rules in READY_MADE.items()}

_SPELLINGS = {
    **dict.fromkeys(("true", "on", "y"), "yes"),
    **dict.fromkeys(("false", "off", "n"), "no"),
    "homegame": "home",
    "toughdealer": "tough",
}


def names_rules(params: Mapping[str, Any]) -> bool:
    return any(_tidied(str(params.get(key, ""))) for key in ("rules", *CHOICES))


def read_rules(params: Mapping[str, Any], prefix: str = "") -> Rules:
    """The rules that an address or a form names. Blank and unknown parameters are ignored."""
    typed = str(params.get(f"{prefix}rules", ""))
    base = _tidied(typed) or "standard"
    if base not in READY_MADE:
        raise RuleError(
            f"There is no rule set called {quoted(typed)}. Choose {_listed(READY_MADE)}."
        )
    changes = {}
    for key, values in CHOICES.items():
        typed = str(params.get(prefix + key, ""))
        if word := _tidied(typed):
            word = re.sub("to|-", ":" if key == "blackjack" else "-", word)
            if word not in values:
                raise _no_such_value(key, typed)
            changes[key] = values[word]
    return replace(READY_MADE[base], **changes) if changes else READY_MADE[base]


@lru_cache(maxsize=1024)
def from_query(query: str) -> Rules:
    return read_rules(dict(parse_qsl(query)))


@lru_cache(maxsize=1024)
def _query(rules: Rules) -> str:
    base = min(READY_MADE, key=lambda key: len(rules.differences(READY_MADE[key])))
    changes = (f"&{key}={rules.word(key)}" for key in rules.differences(READY_MADE[base]))
    return f"rules={base}{''.join(changes)}"


def _tidied(typed: str) -> str:
    word = "".join(
        "-" if unicodedata.category(letter) == "Pd" or letter == "−" else letter
        for letter in unicodedata.normalize("NFKC", typed).casefold()
        if not letter.isspace() and unicodedata.category(letter) != "Cf"
    ).replace("/", ":")
    return _SPELLINGS.get(word, word)


def _listed(words: Mapping[str, object]) -> str:
    *first, last = words
    return f"{', '.join(first)} or {last}"


def _no_such_value(key: str, typed: str) -> RuleError:
    return RuleError(f"The rule {key} cannot be {quoted(typed)}. Choose {_listed(CHOICES[key])}.")
