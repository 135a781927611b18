"""A rule set, the ready-made ones, and their form in an address."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, Literal
from urllib.parse import parse_qsl

from game.engine import shorthand
from game.engine.cards import SUITS, Card, is_ace, value
from game.engine.errors import RuleError, listed, quoted
from game.engine.free_bet import FreeBet
from game.engine.hand import Total
from game.engine.rule_values import CHARLIES, DECKS, HANDS, PAYOUTS, SHUFFLE_AT
from game.engine.sign import NoSignError, read_sign
from game.engine.spanish import Spanish21
from game.engine.variant import BLACKJACK, Variant

_YES_NO = {"yes": True, "no": False}

# Each key's values as an address writes them, and as `Rules` holds them.
CHOICES: dict[str, dict[str, Any]] = {
    "decks": {str(count): count for count in DECKS},
    "shuffle": {word: word for word in SHUFFLE_AT},
    "soft17": {word: word for word in ("stand", "hit")},
    "blackjack": {word: word for word in PAYOUTS},
    "peek": _YES_NO,
    "double": {word: word for word in ("any", "9-11", "10-11", "none")},
    "double_after_split": _YES_NO,
    "hands": {str(count): count for count in HANDS},
    "pairs": {word: word for word in ("value", "rank")},
    "resplit_aces": _YES_NO,
    "hit_split_aces": _YES_NO,
    "surrender": _YES_NO | {"not-ace": "not-ace"},
    "insurance": _YES_NO,
    "charlie": {"no": None} | {str(count): count for count in CHARLIES},
    "even_money": _YES_NO,
}
_WORDS = {key: {held: word for word, held in values.items()} for key, values in CHOICES.items()}
_DOUBLING_TOTALS = {"9-11": range(9, 12), "10-11": range(10, 12), "none": range(0)}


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
    surrender: bool | Literal["not-ace"] = True
    insurance: bool = True
    charlie: int | None = None
    even_money: bool = True
    variant: Variant = BLACKJACK

    def __post_init__(self) -> None:
        for key, words in _WORDS.items():
            if getattr(self, key) not in words:
                raise _no_such_value(key, str(getattr(self, key)))
            if self.word(key) not in self.choices(key):
                raise _not_in_this_game(self.variant, key, self.word(key))

    def choices(self, key: str) -> tuple[str, ...]:
        """The values that this game lets a rule take, as an address writes them."""
        return _choices(self.variant, key)

    @property
    def is_relative(self) -> bool:
        return self.variant != BLACKJACK

    @property
    def or_blackjack(self) -> "Rules":
        """For what stays blackjack: these rules, or Standard in place of a relative."""
        return STANDARD if self.is_relative else self

    @property
    def deck(self) -> tuple[Card, ...]:
        return self.variant.deck

    @property
    def ranks(self) -> str:
        return "".join(card[0] for card in self.deck[:: len(SUITS)])

    @property
    def payout(self) -> Fraction:
        """What a blackjack wins, in bets."""
        return PAYOUTS[self.blackjack]

    def dealer_draws(self, total: Total) -> bool:
        return total.points < 17 or (total == (17, True) and self.soft17 == "hit")

    def doubles_on(self, total: Total) -> bool:
        return self.double == "any" or (
            not total.soft and total.points in _DOUBLING_TOTALS[self.double]
        )

    def surrenders_against(self, up: Card) -> bool:
        return not is_ace(up) if self.surrender == "not-ace" else self.surrender

    def is_pair(self, first: Card, second: Card) -> bool:
        return first[0] == second[0] if self.pairs == "rank" else value(first) == value(second)

    def is_charlie(self, cards: int) -> bool:
        """Whether so many cards, if they have not bust, win outright."""
        return self.charlie is not None and cards >= self.charlie

    @property
    def shoe_size(self) -> int:
        return self.decks * len(self.deck)

    @property
    def shuffle_at(self) -> int:
        """The shoe is shuffled after a round that leaves this many cards or fewer."""
        return self.shoe_size // SHUFFLE_AT[self.shuffle]

    @property
    def named(self) -> str:
        """The key of the named set that these rules equal, or "custom". Records go by it."""
        return _KEYS.get(self, CUSTOM)

    @property
    def name(self) -> str:
        """A relative keeps its name whatever is changed."""
        return self.variant.name if self.is_relative else NAMES[self.named]

    @property
    def early_surrender(self) -> bool:
        """With no peek, a surrender escapes the dealer's blackjack too."""
        return bool(self.surrender) and not self.peek

    @property
    def can_be_counted(self) -> bool:
        return self.variant.counting and self.shuffle != "round"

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
    def address(self) -> str:
        """The shortest query string that names these rules, for a link. Never store it."""
        return _spelled(self, tuple(NAMED.items()))

    @property
    def stored(self) -> str:
        """How rows, exports and JSON spell these rules. It is the same in every release."""
        return _spelled(self, _STORED_SETS)

    @property
    def params(self) -> list[tuple[str, str]]:
        """The same, as the fields of a form."""
        return parse_qsl(self.stored)


@cache
def _choices(variant: Variant, key: str) -> tuple[str, ...]:
    if variant.open_rules is not None and key not in variant.open_rules:
        standard = next(field.default for field in fields(Rules) if field.name == key)
        return (_WORDS[key][variant.usual.get(key, standard)],)
    return tuple(CHOICES[key])[variant.fewest_decks - 1 if key == "decks" else 0 :]


CUSTOM = "custom"
STANDARD = Rules()
HOME = Rules(decks=1, shuffle="round", hands=2, surrender=False, insurance=False, charlie=5)
TOUGH = Rules(
    decks=8, soft17="hit", blackjack="6:5", double="10-11", hands=2, pairs="rank", surrender=False
)
CLASSIC = Rules(hands=3, surrender=False)

# What is stored is spelled from these four, so none may ever change, and no fifth may join them.
# A new rule goes last in CHOICES, and its default is how the game was played before it.
READY_MADE = {"standard": STANDARD, "home": HOME, "tough": TOUGH, "classic": CLASSIC}
# Each of these is a game of its own, and is stored under its own name.
RELATIVES = {each.key: Rules(variant=each, **each.usual) for each in (Spanish21(), FreeBet())}
_STORED_SETS = tuple((READY_MADE | RELATIVES).items())

CASINO_TABLES = {
    "vegas": Rules(soft17="hit"),
    "atlantic": Rules(decks=8, surrender=False),
    "european": Rules(peek=False, surrender=False),
    "double-deck": Rules(decks=2, shuffle="half", soft17="hit", surrender=False),
    "six-five": Rules(decks=8, soft17="hit", blackjack="6:5", surrender=False, even_money=False),
}

# Every set that `rules=` can name.
NAMED = READY_MADE | CASINO_TABLES | RELATIVES
NAMES = {
    "standard": "Standard",
    "home": "Home game",
    "tough": "Tough dealer",
    "classic": "Classic",
    "vegas": "Las Vegas shoe",
    "atlantic": "Atlantic City",
    "european": "European",
    "double-deck": "Double deck",
    "six-five": "Six to five",
    **{key: rules.variant.name for key, rules in RELATIVES.items()},
    CUSTOM: "Custom",
}
_KEYS = {rules: key for key, rules in NAMED.items()}
_BY_SPELLING = {
    shorthand.tidied(spelling).replace("-", ""): rules
    for key, rules in NAMED.items()
    for spelling in (key, rules.name)
} | {"": STANDARD, "lasvegas": NAMED["vegas"], "freebetblackjack": NAMED["free-bet"]}

_PARAMETERS = ("rules", *CHOICES)


def rule_params(params: Mapping[str, Any], prefix: str = "") -> dict[str, str]:
    """The parameters that name a rule, in any letter case, under their proper keys."""
    found = {}
    for name in sorted(params, key=lambda name: name.removeprefix(prefix) in _PARAMETERS):
        key, typed = name.strip().lower().replace("-", "_"), str(params[name])
        if key.startswith(prefix) and key[len(prefix) :] in _PARAMETERS and shorthand.tidied(typed):
            found[key[len(prefix) :]] = typed
    return found


def names_rules(params: Mapping[str, Any]) -> bool:
    return bool(rule_params(params))


def read_rules(params: Mapping[str, Any], prefix: str = "") -> Rules:
    """The rules that an address or a form names. Blank and unknown parameters are ignored."""
    typed = rule_params(params, prefix)
    base, words = _read_set(typed.pop("rules", ""))
    words |= {key: shorthand.value_word(key, text, CHOICES[key]) for key, text in typed.items()}
    timing = words.get("surrender")
    if timing in (shorthand.LATE, shorthand.EARLY):
        words["surrender"] = "yes"
    for key, word in words.items():
        if word not in CHOICES[key]:
            raise _no_such_value(key, typed[key])
    rules = replace(base, **{key: CHOICES[key][word] for key, word in words.items()})
    if timing == shorthand.LATE and not rules.peek:
        raise RuleError(
            "Surrender cannot be late without a peek, where it would be early. "
            "Choose early surrender, or a dealer who peeks."
        )
    if timing == shorthand.EARLY and rules.peek:
        raise RuleError(
            "Surrender is early only where the dealer does not peek (peek=no, or ENHC)."
        )
    return rules


def named_set(typed: str) -> Rules | None:
    spelling = shorthand.tidied(typed).replace("-", "").replace("_", "")
    return NAMED.get(typed) or _BY_SPELLING.get(spelling)


def _read_set(typed: str) -> tuple[Rules, dict[str, str]]:
    """A set by its name, or a game and what a sign changes in it."""
    if named := named_set(typed):
        return named, {}
    try:
        reading = read_sign(typed)
    except NoSignError:
        raise RuleError(
            f"There is no rule set called {quoted(typed)}. Choose {listed(NAMED)}, "
            "or write what a table’s sign says, such as 6D H17 DAS LS."
        ) from None
    base = RELATIVES.get(reading.game, STANDARD)
    for key, word in reading.said.items():
        meant = "yes" if word == shorthand.LATE else word
        if base.is_relative and meant not in base.choices(key):
            raise RuleError(f"Upcard cannot deal {base.name} with {reading.phrases[key]}.")
    return base, reading.assumed | reading.said


@lru_cache(maxsize=1024)
def from_query(query: str) -> Rules:
    return read_rules(dict(parse_qsl(query)))


@lru_cache(maxsize=2048)
def _spelled(rules: Rules, sets: tuple[tuple[str, Rules], ...]) -> str:
    alike = (named for named in sets if named[1].variant == rules.variant)
    key, nearest = min(alike, key=lambda named: len(rules.differences(named[1])))
    return f"rules={key}" + "".join(
        f"&{key}={rules.word(key)}" for key in rules.differences(nearest)
    )


def _no_such_value(key: str, typed: str) -> RuleError:
    return RuleError(f"The rule {key} cannot be {quoted(typed)}. Choose {listed(CHOICES[key])}.")


def _not_in_this_game(variant: Variant, key: str, word: str) -> RuleError:
    words = _choices(variant, key)
    if words[1:]:
        return RuleError(f"In {variant.name}, {key} cannot be {word}. Choose {listed(words)}.")
    return RuleError(
        f"In {variant.name} the rule {key} is always {words[0]}, and cannot be {word}. "
        f"Only {listed(variant.open_rules or (), 'and')} can be changed."
    )
