"""A row of marks for a run of hands, for components/_pips.html."""

from collections.abc import Sequence
from typing import NamedTuple

_MARKS = {True: "right", False: "wrong", None: "done"}


class Pips(NamedTuple):
    marks: tuple[str, ...]
    spoken: str


def pips(results: Sequence[bool | None], length: int) -> Pips:
    """A result is None where the hand is past, and it is not told how it went."""
    marks = (*map(_MARKS.__getitem__, results), *["to-come"] * (length - len(results)))
    told = [each for each in results if each is not None]
    done = f"{len(results)} of {length} done"
    return Pips(marks, f"{done}, {sum(told)} right" if told else done)
