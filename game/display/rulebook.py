"""The rules in words: each one's name, explanation and values, and the felt's lettering."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from game.display.vocabulary import CHIPS, Vocabulary
from game.engine.moves import Move
from game.engine.rules import STANDARD, Rules
from game.engine.settlement import INSURANCE_PAYS

_GAME = "game"
_YES_NO = {"yes": "Yes", "no": "No"}

# key: (name, explanation, the values whose words are not the address's own)
_RULES: dict[str, tuple[str, str, dict[str, str]]] = {
    "decks": ("Decks", "How many decks are shuffled together into the shoe.", {}),
    "shuffle": (
        "Shuffle",
        "How far the shoe is dealt before it is shuffled, always between rounds.",
        {
            "round": "Every round",
            "half": "Half left",
            "quarter": "Quarter left",
            "sixth": "A sixth left",
        },
    ),
    "soft17": (
        "Dealer on soft 17",
        "What the dealer does with a 17 that counts an ace as 11.",
        {"stand": "Stands", "hit": "Hits"},
    ),
    "blackjack": ("Blackjack wins", "What an ace and a ten-value card win as dealt.", {}),
    "peek": (
        "Dealer peeks",
        "Whether the dealer checks for blackjack before you play, or only afterwards.",
        _YES_NO,
    ),
    "double": (
        "Double on",
        "Which two-card hands may put in twice as much for exactly one more card.",
        {"any": "Any two", "9-11": "Hard 9–11", "10-11": "Hard 10–11", "none": "Never"},
    ),
    "double_after_split": ("Double after split", "Whether a split hand may double too.", _YES_NO),
    "hands": (
        "Split up to",
        "The most hands you can have after splitting pairs.",
        {"1": "No splits", "2": "2 hands", "3": "3 hands", "4": "4 hands"},
    ),
    "pairs": (
        "A pair is",
        "By value, a king and a 10 are a pair. By rank, it takes two kings.",
        {"value": "Same value", "rank": "Same rank"},
    ),
    "resplit_aces": (
        "Resplit aces",
        "Whether a split ace that draws another ace may split again.",
        _YES_NO,
    ),
    "hit_split_aces": (
        "Hit split aces",
        "Whether split aces play on like any hand, or get one card each.",
        _YES_NO,
    ),
    "surrender": (
        "Surrender",
        "Whether you may give up your first two cards for half. With no peek, it is early.",
        _YES_NO | {"not-ace": "Not against an ace"},
    ),
    "insurance": (
        "Insurance",
        "Whether a dealer’s ace brings an offer of cover against blackjack.",
        _YES_NO,
    ),
    "even_money": (
        "Even money",
        "Whether a blackjack against an ace may take a sure win, where there is insurance.",
        _YES_NO,
    ),
    "charlie": (
        "Charlie",
        "So many cards without busting win at once, whatever the dealer has.",
        {"no": "No", "5": "5 cards", "6": "6 cards", "7": "7 cards"},
    ),
}

SUMMARIES = {
    "standard": "Six decks, with every move on offer.",
    "home": "One deck, as played round a kitchen table.",
    "tough": "Eight decks, a smaller blackjack and few doubles.",
    "classic": "The six-deck game of most card rooms.",
    "vegas": "Six decks, with a dealer who hits soft 17, and surrender.",
    "atlantic": "Eight decks, with a dealer who stands on soft 17.",
    "european": "The dealer does not peek, so a blackjack takes doubles and splits too.",
    "double-deck": "Two decks, shuffled at the half, and the dealer hits soft 17.",
    "six-five": "A smaller blackjack with no even money: the table to walk past.",
    "spanish": "No 10s in the deck, but bonuses, late doubles, and a 21 that always wins.",
    "free-bet": "The house stakes most doubles and splits, but a dealer’s 22 only pushes.",
    "custom": "Each rule set as you like it.",
}

_DOUBLING = {
    "9-11": "Double on 9–11 only",
    "10-11": "Double on 10–11 only",
    "none": "No doubling",
}


class RuleLine(NamedTuple):
    """`word` is the value as an address writes it, `value` as people read it.

    One that this game does not let a table change has no `options`.
    """

    key: str
    name: str
    explanation: str
    word: str
    value: str
    options: tuple[tuple[str, str], ...]


class Lettering(NamedTuple):
    """Three lines for the arc, and under it the `house` rules that a player would not expect."""

    payout: str
    dealer: str
    insurance: str
    house: tuple[str, ...]


def rule_name(key: str) -> str:
    return _RULES[key][0]


def value_name(key: str, word: str, words: Vocabulary = CHIPS) -> str:
    if key == "blackjack":
        return words.payout(STANDARD.changed(key, word))
    return _RULES[key][2].get(word, word)


def setting(rules: Rules, key: str, words: Vocabulary = CHIPS) -> str:
    """One rule's value in this set, as people read it."""
    if key == "surrender" and rules.early_surrender:
        return "Early" if rules.surrender is True else "Early, not against an ace"
    if key == "even_money" and (rules.variant.every_21_wins or not rules.insurance):
        return "No"
    if key == "double" and rules.variant.doubles_on_more_cards:
        return "Any hand"
    return value_name(key, rules.word(key), words)


def rule_lines(rules: Rules, words: Vocabulary = CHIPS) -> list[RuleLine]:
    """What makes a relative comes first."""

    def line(key: str, name: str, explanation: str) -> RuleLine:
        choices = rules.choices(key)
        return RuleLine(
            key,
            words.move_name(Move.EVEN_MONEY) if key == "even_money" else name,
            explanation,
            rules.word(key),
            setting(rules, key, words),
            tuple((word, value_name(key, word, words)) for word in choices if choices[1:]),
        )

    own = [RuleLine(_GAME, name, "", "", value, ()) for name, value in _own_rules(rules, words)]
    return own + [line(key, name, explanation) for key, (name, explanation, _) in _RULES.items()]


def differences(rules: Rules, other: Rules) -> tuple[str, ...]:
    """The keys of the lines that read otherwise under the `other` rules."""
    return rules.differences(other) + ((_GAME,) if rules.variant != other.variant else ())


def _own_rules(rules: Rules, words: Vocabulary) -> Iterator[tuple[str, str]]:
    game = rules.variant
    if rules.deck != STANDARD.deck:
        yield "Each deck", f"{len(rules.deck)} cards, no 10s"
    if game.every_21_wins:
        yield "Your 21", "Always wins"
    for bonus in game.bonuses:
        yield bonus.name, words.prize(bonus.pays)
    if game.rescue:
        yield "Rescue a double", "For half"
    if game.free_stakes:
        yield "Free doubles", "Hard 9–11"
        yield "Free splits", "All but tens"
    for points in game.pushing_totals:
        yield f"Dealer’s {points}", "A push"


@lru_cache(maxsize=256)
def lettering(rules: Rules, words: Vocabulary) -> Lettering:
    game = rules.variant
    house = (
        rules.deck != STANDARD.deck and "No 10s",
        game.every_21_wins and "Your 21 always wins",
        game.doubles_on_more_cards and game.rescue and "Double late, and rescue",
        bool(game.bonuses) and "Bonus: 21 in 5+ cards, 6-7-8, 7-7-7",
        *(f"Dealer’s {points} pushes" for points in game.pushing_totals),
        game.free_stakes and "Free doubles on hard 9–11",
        game.free_stakes and "Free splits, but not of tens",
        _DOUBLING.get(rules.double),
        rules.charlie and f"{rules.charlie}-Card Charlie wins",
        not rules.peek and "No peek",
        rules.early_surrender and "Early surrender",
        rules.surrender == "not-ace" and "No surrender against an ace",
    )
    return Lettering(
        words.blackjack_pays.format(payout=words.payout(rules)),
        "Dealer hits soft 17" if rules.soft17 == "hit" else "Dealer stands on soft 17",
        words.insurance_pays.format(times=INSURANCE_PAYS) if rules.insurance else "No insurance",
        tuple(line for line in house if line),
    )
