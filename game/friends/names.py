"""The name that a player goes by in one room."""

import re
import unicodedata

from game.accounts.models import folded
from game.engine.errors import GameError

LONGEST = 24

# Scripts and emoji need these two, though they draw nothing themselves.
_JOINERS = "\u200c\u200d"
# What is no format character, and still leaves no mark: fillers, blanks and variation selectors.
_UNSEEN = re.compile(
    "[\\s\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


def read_name(typed: str) -> str:
    shown = (
        letter
        for letter in " ".join(unicodedata.normalize("NFC", typed[:1000]).split())
        if letter in _JOINERS or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
    )
    name = " ".join("".join(shown).split())
    if not name_key(name):
        raise GameError("Type a name, so that the others know who you are.")
    if len(name) > LONGEST:
        raise GameError(f"A name has at most {LONGEST} characters, and that one has {len(name)}.")
    return name


def name_key(name: str) -> str:
    """Equal for names that only case or invisible characters tell apart."""
    return folded(_UNSEEN.sub("", name))
