"""The Hi-Lo count in the corner of the felt."""

from typing import NamedTuple

from game.engine.cards import hi_lo
from game.engine.counting import true_count
from game.engine.games import Game
from game.felt.words import signed

ASK_EVERY = 4


class Count(NamedTuple):
    running: str
    true: str


def shown_count(game: Game) -> Count:
    seen = game.seen
    running = hi_lo(seen)
    true = round(true_count(running, len(game.shoe.order) - len(seen)), 1)
    sign = "+" if true > 0 else "−" if true else ""
    return Count(signed(running), f"{sign}{abs(float(true)):.1f}")


def time_to_ask(game: Game) -> bool:
    """Every few rounds, while the last one's cards are still on the felt."""
    resting = game.round is not None and not (game.in_play or game.over or game.tapped)
    return resting and game.shoe.dealt > 0 and game.rounds % ASK_EVERY == 0
