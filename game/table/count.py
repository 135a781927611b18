"""The Hi-Lo count in the corner of the felt."""

from math import floor
from typing import NamedTuple

from game.coach.counting.shoe_test import ASK_EVERY
from game.display.tray import Tray, tray
from game.display.words import signed
from game.engine.cards import hi_lo
from game.engine.counting import true_count
from game.engine.games import Game
from game.saves.preferences import Counting
from game.saves.saved_game import SavedGame


class ShownCount(NamedTuple):
    running: str
    true: str


class Corner(NamedTuple):
    """What a counter sees there: the count's `figures`, the discards in a `tray`, or a `note`."""

    figures: ShownCount | None = None
    tray: Tray | None = None
    note: str = ""


def corner(game: Game, counting: Counting) -> Corner | None:
    if counting is Counting.OFF:
        return None
    if not game.rules.variant.counting:
        return Corner(note="No count: it is for blackjack alone")
    if counting is Counting.SHOW:
        return Corner(figures=shown_count(game))
    if not game.rules.can_be_counted:
        return Corner(note="No count to ask for: every round is shuffled")
    return Corner(tray=tray(game.shoe.dealt, game.rules.decks))


def shown_count(game: Game) -> ShownCount:
    """A true count of 2.96 shows as 2.9, since it has not reached an index of 3."""
    seen = game.seen
    running = hi_lo(seen)
    true = true_count(running, len(game.shoe.order) - len(seen))
    return ShownCount(signed(running), signed(min(float(round(true, 1)), floor(true) + 0.9), 1))


def time_to_ask(saved: SavedGame, counting: Counting) -> bool:
    """After every few rounds, until the count is given or the next round is dealt."""
    game = saved.game
    if counting not in (Counting.ASK, Counting.TEST) or game.in_play or game.over:
        return False
    return game.shoe.dealt > 0 and game.rounds % ASK_EVERY == 0 and saved.count_given < game.rounds
