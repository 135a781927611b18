"""Why the engine said no. Each message is a sentence fit to show the player."""

from collections.abc import Iterable

LONGEST_QUOTE = 24


class GameError(ValueError):
    pass


class CardError(GameError):
    pass


class RuleError(GameError):
    pass


class BetError(GameError):
    pass


class MoveError(GameError):
    pass


class ShoeError(GameError):
    pass


def quoted(typed: str) -> str:
    """What was typed, short and printable enough to repeat in a message."""
    shown = "".join(
        letter if letter.isprintable() else "?" for letter in typed.strip()[:LONGEST_QUOTE]
    )
    return f"“{shown}{'…' if len(typed.strip()) > LONGEST_QUOTE else ''}”"


def listed(choices: Iterable[object], last_word: str = "or") -> str:
    *first, last = map(str, choices)
    return f"{', '.join(first)} {last_word} {last}"
