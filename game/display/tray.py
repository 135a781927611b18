"""A discard tray, for components/_tray.html. A counter judges the decks left by eye from it."""

from typing import NamedTuple

from game.engine.cards import DECK

HEIGHT = 96


class Tray(NamedTuple):
    """A full shoe would fill it to `HEIGHT`. `spoken` is as exact as an eye would be."""

    top: str
    height: str
    decks: int
    spoken: str


def tray(discards: int, decks: int) -> Tray:
    height = HEIGHT * discards / (decks * len(DECK))
    halves = round(2 * discards / len(DECK))
    spoken = f"Discard tray. Decks in it: about {halves / 2:g} of {decks}."
    return Tray(f"{HEIGHT - height:.1f}", f"{height:.1f}", decks, spoken)
