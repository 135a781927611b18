"""Parting a sign's text into phrases, however it was laid out or pasted."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from game.engine.shorthand import LATE, folded
from game.engine.sign_asides import TO
from game.engine.sign_meanings import GAME, Meaning
from game.engine.sign_phrases import PHRASES

_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven"
_NUMBERS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split(), start=1)}
_NUMBERS |= {"sixteen": "16", "seventeen": "17"}
_BETWEEN = re.compile(r"""[-\s,;:/|+.()\[\]"“”'‘*•·!&_¶]*""")
# Ticks and crosses say something, so they are not among these. The last two are Word's.
_BULLETS = "●○◦▪■◆‣⁃►▶➤♠♥♦♣\uf0b7\uf0a7"
_MARKS = str.maketrans(_BULLETS, "•" * len(_BULLETS), "®™")
_LINE_NUMBER = re.compile(r"^ *(\d\d?)[.)]\s", re.MULTILINE)
_NO = "no|none|not (?:allowed|offered|available|permitted)"
_TWO_TO_ONE = rf"2{TO}1"
_IN_A_CELL, _CELL_ENDS = r"([:=?|\t] ?)", r"(?= ?(?:[,;.|\t\r]|$))"
# Lettering may break a line anywhere, so these mark what its layout says before that is lost.
_LAYOUT = {
    rf"{_IN_A_CELL}y{_CELL_ENDS}": r"\1yes",
    rf"{_IN_A_CELL}n(?:/a)?{_CELL_ENDS}": r"\1no",
    r"(?<=\w)(?:\t+| ?\| ?)(yes|no)(?=\t| *\|| *\r?$)": r": \1\n",
    r"(?<=\w)(?::? +|:?\t+|:| ?\| ?)- *(?=\||\t|\r?$)": ":",
    r"^([^\t\n]+)\t+(?=\r?$)": r"\1:",
    rf"\b(?:{_NO})(?=[ \t]*[\r\n])": r"\g<0>¶",
    rf"^(?= *(?:pays )?{_TWO_TO_ONE}[-\s•]+insurance)": "¶",
    rf"(?:jacks?|bj)\b.{{0,16}}{_TWO_TO_ONE}(?= *[\r\n])": r"\g<0>¶",
}
# The answer to a label, as in “Surrender: no”, and what runs `on` from it.
_ANSWER = re.compile(
    rf" ?(?P<mark>[-:=?]?) ?(?:(?P<no>{_NO})|yes|allowed|offered)(?![^\W_]|-\w|:)(?P<on>¶| (?=\w))?"
)
_NEXT_LABEL = re.compile(r"[\w -]+[:=?]")
_BLANK = re.compile(r":(?:$| \||[\w -]*[a-z][:=?])")
_OPPOSITES = {"yes": "no", LATE: "no", "hit": "stand", "stand": "hit"}
_EITHER_WAY = Meaning(
    fault="may deny what comes before it, or what follows. Put a comma between the rules."
)
_UNANSWERED = Meaning(fault="has no yes or no after it. Add one, or take it out.")
_WORD = re.compile(r"""[^\s,;/|+()"“”¶]+""")


class Phrase(NamedTuple):
    text: str
    meaning: Meaning

    def __str__(self) -> str:
        return f"“{self.text.upper() if self.meaning.shorthand else self.text}”"


def tidied_sign(typed: str) -> str:
    text = folded(typed.translate(_MARKS)).replace("’", "'").strip()
    numbers = list(map(int, _LINE_NUMBER.findall(text)))
    if numbers[1:] and numbers == list(range(1, len(numbers) + 1)):
        text = _LINE_NUMBER.sub("•", text)
    for layout, marked in _LAYOUT.items():
        text = re.sub(layout, marked, text, flags=re.MULTILINE)
    text = " ".join(text.split())
    text = re.sub(r"\b(?:without|w/o(?:ut)?)\b", "no", text)
    return re.sub(r"[a-z]+", lambda word: _NUMBERS.get(word[0], word[0]), text)


def scanned(text: str) -> Iterator[Phrase | str]:
    """Each phrase in turn, and each word that begins none."""
    at = 0
    while (between := _BETWEEN.match(text, at)) and (at := between.end()) < len(text):
        matches = ((found, meant) for each, meant in PHRASES if (found := each.match(text, at)))
        if longest := max(matches, key=lambda match: match[0].end(), default=None):
            found, meant = longest
            meaning, end = _answered(meant(found) if callable(meant) else meant, found)
            words = text[at:end].rstrip("., ¶")
            yield Phrase(words + ")" * (words.count("(") - words.count(")")), meaning)
            at = end
        else:
            word = _WORD.match(text, at)
            assert word is not None
            yield word[0].rstrip(".:")
            at = word.end()


def _answered(meaning: Meaning, found: re.Match[str]) -> tuple[Meaning, int]:
    """A phrase with any yes or no that follows it, and where that ends."""
    text, end = found.string, found.end()
    answer = _ANSWER.match(text, end)
    denied = {key: _OPPOSITES.get(value, "") for key, value in meaning.rules.items()}
    deniable = len(denied) == 1 and all(denied.values())
    if not denied.keys() - {GAME, "decks"}:  # A colon after these makes a heading.
        return meaning, end
    if not answer:
        needs_one = deniable and "soft17" not in denied and text.startswith(":", end)
        return _UNANSWERED if needs_one or _BLANK.match(text, end) else meaning, end
    if not deniable:
        # The “no” of “no surrender: yes” answers the label before it.
        affirmed = answer["mark"] in (":", "=", "?") and not answer["no"]
        return meaning, answer.end() if affirmed and not found[0].startswith("no") else end
    if answer["no"] == "no" and answer["on"]:
        marked, runs_on = answer["mark"], answer["on"] == " "
        if runs_on and marked in ("", "-"):
            return meaning, end
        if not marked or (runs_on and not _NEXT_LABEL.match(text, answer.end())):
            return _EITHER_WAY, answer.end()
    return meaning._replace(rules=denied) if answer["no"] else meaning, answer.end()
