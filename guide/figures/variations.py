"""Rule sets side by side, and what each single rule does to Standard's edge."""

from dataclasses import dataclass, replace
from functools import cache

from game.advice.figures import Edge, edge_words
from game.display.rulebook import SUMMARIES, RuleLine, rule_lines, value_name
from game.engine.rules import CASINO_TABLES, CHOICES, STANDARD, Rules
from guide.figures.figure_cache import expectation, figure

# What a blackjack at 6 to 5 costs in a casino, which seldom softens it with even money.
SHORT_BLACKJACK = replace(STANDARD, blackjack="6:5", even_money=False)

# The shuffle is left out: every figure is for a fresh shoe, so it changes none of them.
_COMPARED = {key: tuple(words) for key, words in CHOICES.items() if key != "shuffle"} | {
    "decks": ("1", "2", "4", "8")
}
CHANGES = {
    (key, word): STANDARD.changed(key, word)
    for key, words in _COMPARED.items()
    for word in words
    if word != STANDARD.word(key)
}

_NAMES = {
    ("decks", "1"): "1 deck",
    **{("decks", decks): f"{decks} decks" for decks in "248"},
    **{
        (key, odds): f"Blackjack pays {value_name(key, odds)}"
        for key, odds in CHANGES
        if key == "blackjack"
    },
    ("soft17", "hit"): "Dealer hits soft 17",
    ("peek", "no"): "No peek, early surrender",
    ("double", "9-11"): "Double on hard 9–11 only",
    ("double", "10-11"): "Double on hard 10–11 only",
    ("double", "none"): "No doubling",
    ("double_after_split", "no"): "No double after split",
    ("hands", "1"): "No splitting",
    **{("hands", hands): f"Split to {hands} hands only" for hands in "23"},
    ("pairs", "rank"): "Pairs by rank",
    ("resplit_aces", "yes"): "Resplit aces",
    ("hit_split_aces", "yes"): "Hit split aces",
    ("surrender", "no"): "No surrender",
    ("surrender", "not-ace"): "No surrender against an ace",
    ("insurance", "no"): "No insurance",
    ("even_money", "no"): "No even money",
    **{("charlie", cards): f"{cards}-Card Charlie" for cards in "567"},
}


@dataclass(frozen=True, slots=True)
class Table:
    rules: Rules
    expectation: float

    @property
    def edge(self) -> Edge:
        return edge_words(self.expectation)

    @property
    def summary(self) -> str:
        return SUMMARIES[self.rules.named]

    @property
    def lines(self) -> list[RuleLine]:
        return rule_lines(self.rules)


@dataclass(frozen=True, slots=True)
class Comparison:
    tables: list[Table]

    @property
    def rows(self) -> list[tuple[RuleLine, list[tuple[str, bool]]]]:
        """Each rule, with its value at every table and whether that differs from the first's."""
        return [
            (lines[0], [(line.value, line.word != lines[0].word) for line in lines])
            for lines in zip(*(each.lines for each in self.tables), strict=True)
        ]


@dataclass(frozen=True, slots=True)
class Effect:
    """`change` is in the player's favour. `start` and `length` place its bar, out of 100."""

    key: str
    word: str
    change: float
    start: float
    length: float

    @property
    def name(self) -> str:
        return _NAMES[self.key, self.word]

    @property
    def query(self) -> str:
        return CHANGES[self.key, self.word].address


def table(rules: Rules) -> Table:
    return Table(rules, figure(expectation, rules))


@cache
def effects() -> list[Effect]:
    """From the change that gives the player most to the one that costs most."""
    standard = figure(expectation, STANDARD)
    changes = {change: figure(expectation, rules) - standard for change, rules in CHANGES.items()}
    scale = 50 / max(map(abs, changes.values()))
    found = [
        Effect(key, word, change, 50 + scale * min(change, 0), scale * abs(change))
        for (key, word), change in changes.items()
    ]
    return sorted(found, key=lambda effect: -effect.change)


def peek_alone() -> float:
    """What losing the peek does where there is no surrender for it to make early."""
    european = CASINO_TABLES["european"]
    return table(european).expectation - table(replace(european, peek=True)).expectation


def short_blackjack() -> float:
    return table(SHORT_BLACKJACK).expectation - table(STANDARD).expectation


@cache
def effects_by_rule() -> dict[str, dict[str, float]]:
    """For a sentence to quote. A template cannot spell 6:5 or 9-11, so they are 6_5 and 9_11."""
    by_rule: dict[str, dict[str, float]] = {}
    for effect in effects():
        word = effect.word.replace(":", "_").replace("-", "_")
        by_rule.setdefault(effect.key, {})[word] = effect.change
    return by_rule
