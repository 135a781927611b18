"""Phrases whose subject may be the phrase before them."""

from collections.abc import Iterator

from game.engine.sign_meanings import NOTHING, Meaning, or_paid_on
from game.engine.sign_scanning import Phrase

# What else pays at a table: its name, and its odds.
_ALSO_PAID = {
    "insurance": ("insurance", "2:1"),
    "even_money": ("even money", "1:1"),
    "charlie": ("a Charlie", "1:1"),
}
_LIMITS = ({"hands": "1"}, {"hands": "2"}, {"double": "none"})
_ACES_OR_ALL = Meaning(
    fault="may be about split aces alone, or about every hand. "
    "For every hand, put it first. For the aces alone, take it out."
)


def in_context(found: list[Phrase | str]) -> Iterator[Phrase | str]:
    named = {key for each in found if isinstance(each, Phrase) for key in each.meaning.rules}
    before = Phrase("", NOTHING)
    for phrase in found:
        if isinstance(phrase, str):
            yield phrase
            continue
        if phrase.meaning.loose:
            yield phrase._replace(meaning=_whose_odds(phrase, before, named))
        elif _is_about_split_aces(before) and _forbids_on_any_hand(phrase):
            yield phrase._replace(meaning=_ACES_OR_ALL)
        else:
            yield phrase
        before = before if phrase.text == "and" else phrase


def _whose_odds(phrase: Phrase, before: Phrase, named: set[str]) -> Meaning:
    """A blackjack's, unless the sign names something else that could pay them."""
    odds = phrase.meaning.rules.get("blackjack", "")
    paid = {key: name for key, (name, pays) in _ALSO_PAID.items() if pays == odds}
    if any(before.meaning.rules.get(key, "no") != "no" for key in paid):
        return NOTHING
    rivals = [name for key, name in paid.items() if key in named]
    if "charlie" in before.meaning.rules and (odds == "2:1" or phrase.text.startswith("pay")):
        rivals = [_ALSO_PAID["charlie"][0]]
    return or_paid_on(rivals[0], odds) if rivals else phrase.meaning


def _is_about_split_aces(phrase: Phrase) -> bool:
    return "ace" in phrase.text and any(key.endswith("split_aces") for key in phrase.meaning.rules)


def _forbids_on_any_hand(phrase: Phrase) -> bool:
    return phrase.meaning.rules in _LIMITS and not phrase.meaning.shorthand
