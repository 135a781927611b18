"""Rules as a table's sign or a forum gives them, read phrase by phrase. Nothing is guessed."""

import re
from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple

from game.engine.errors import RuleError, quoted
from game.engine.shorthand import LATE
from game.engine.sign_meanings import GAME, HARD_17, HOLE_CARD
from game.engine.sign_neighbours import in_context
from game.engine.sign_scanning import Phrase, scanned, tidied_sign

LONGEST = 1000

# A rule that a sign rules out in English, and what that leaves no room for.
_EXCLUDES = {
    ("double", "none"): ("double_after_split",),
    ("hands", "1"): ("double_after_split", "resplit_aces", "hit_split_aces"),
    ("hands", "2"): ("resplit_aces",),
    ("insurance", "no"): ("even_money",),
}
_HELP = (
    "A sign may read “6 decks, dealer hits soft 17, blackjack pays 3 to 2”, "
    "or in shorthand, 6D H17 DAS LS."
)
_MINUS = re.compile(r"[\s,(]-(das|ls|rsa|hsa|surr?|sr)\b|\+[a-z]+,? -(surrender)")
# What shorthand leaves out is not allowed. A sign in English leaves out all that is usual.
_OFF_IN_SHORTHAND = ("double_after_split", "surrender", "resplit_aces", "hit_split_aces")


class NoSignError(RuleError):
    """Not one rule was understood, so the text may have been meant as something else."""


class Reading(NamedTuple):
    """`game` is a relative's key, or blank. The values of what is `said` and what is `assumed`
    are as an address writes them, and `phrases` has the one that said each. `dealt` is the share of
    the shoe, where it had to be rounded to a rule."""

    game: str
    said: dict[str, str]
    assumed: dict[str, str]
    phrases: dict[str, str]
    notes: list[str]
    dealt: Fraction | None


def read_sign(typed: str) -> Reading:
    if len(typed) > LONGEST:
        raise RuleError(f"That is too long: a sign may have {LONGEST:,} characters at most.")
    text = tidied_sign(typed)
    if minus := _MINUS.search(text):
        word = (minus[1] or minus[2]).upper()
        raise RuleError(f"“-{word}” could mean with it or without. Write {word}, or no {word}.")
    phrases = _phrases(text)
    by_key: dict[str, Phrase] = {}
    for phrase in phrases:
        for key in phrase.meaning.rules:
            by_key[key] = _agreed(key, by_key.get(key, phrase), phrase)
    _settle_the_peek(by_key)
    _check_room(by_key)
    if (hard := by_key.pop(HARD_17, None)) and "soft17" not in by_key:
        raise RuleError(f"{hard} leaves out soft 17. Add whether the dealer hits it or stands.")
    game = by_key.pop(GAME).meaning.rules[GAME] if GAME in by_key else ""
    short = any(phrase.meaning.shorthand for phrase in phrases)
    off = () if game else _OFF_IN_SHORTHAND if short else ("surrender",)
    return Reading(
        game,
        {key: phrase.meaning.rules[key] for key, phrase in by_key.items()},
        {key: "no" for key in off if key not in by_key},
        {key: str(phrase) for key, phrase in by_key.items()},
        [f"{phrase} {phrase.meaning.note}" for phrase in phrases if phrase.meaning.note],
        by_key["shuffle"].meaning.dealt if "shuffle" in by_key else None,
    )


def _phrases(text: str) -> list[Phrase]:
    found = list(in_context(list(scanned(text))))
    known = [phrase for phrase in found if isinstance(phrase, Phrase)]
    refusal = RuleError if any(each.meaning.rules for each in known) else NoSignError
    games = {each.meaning.rules.get(GAME) for each in known}
    for n, phrase in enumerate(found):
        if isinstance(phrase, str):
            unknown = " ".join(map(str, takewhile(lambda each: isinstance(each, str), found[n:])))
            raise refusal(
                f"Upcard does not know {quoted(unknown.upper())} here. "
                f"Take it out, or put it another way. {_HELP}"
            )
        if phrase.meaning.fault:
            raise RuleError(f"“{phrase.text.upper()}” {phrase.meaning.fault}")
        if (game := phrase.meaning.only_in) and game.key not in games:
            raise RuleError(
                f"{phrase} is a real rule, which Upcard plays only in {game.name}. "
                f"If that is the game, add “{game.name}”."
            )
    if refusal is NoSignError:
        raise NoSignError(f"{quoted(text)} names no rule. {_HELP}")
    return known


def _check_room(by_key: dict[str, Phrase]) -> None:
    said = {(key, phrase.meaning.rules[key]): phrase for key, phrase in by_key.items()}
    for rule, keys in _EXCLUDES.items():
        first = said.get(rule)
        for second in filter(None, (said.get((key, "yes")) for key in keys)):
            if first and not first.meaning.shorthand:
                raise RuleError(f"{first} and {second} cannot both hold.")


def _agreed(key: str, first: Phrase, second: Phrase) -> Phrase:
    """Of two phrases about one rule, the one that says more."""
    values = first.meaning.rules[key], second.meaning.rules[key]
    if values[0] == values[1]:
        return first
    if key == "surrender" and "yes" in values and "no" not in values:
        return second if values[0] == "yes" else first
    if key == "peek" and HOLE_CARD in first.meaning.rules | second.meaning.rules:
        raise RuleError(
            f"{first} and {second} cannot both hold here. Upcard plays “original bets only” as a "
            "peek, and a surrender is early only where there is none."
        )
    raise RuleError(f"{first} and {second} cannot both hold.")


def _settle_the_peek(by_key: dict[str, Phrase]) -> None:
    """No hole card means no peek, unless a blackjack takes the original bets only."""
    no_hole, peek, surrender = by_key.pop(HOLE_CARD, None), *map(by_key.get, ("peek", "surrender"))
    if no_hole and not (peek and HOLE_CARD in peek.meaning.rules):
        no_peek = no_hole._replace(meaning=no_hole.meaning._replace(rules={"peek": "no"}))
        peek = by_key["peek"] = _agreed("peek", peek or no_peek, no_peek)
    late = surrender and surrender.meaning.rules["surrender"] == LATE
    if late and peek and peek.meaning.rules["peek"] == "no":
        raise RuleError(
            f"{surrender} and {peek} cannot both hold. Surrender cannot be late without a peek, "
            "where it would be early."
        )
