"""One person or computer at a table for friends, seated or watching."""

from dataclasses import dataclass
from enum import StrEnum

from game.engine.amounts import BET_STEP, Amount
from game.engine.game_types import GameType

START = GameType.CHIPS.format.start
LEAST_BET, USUAL_BET, MOST_BET = BET_STEP, 10, 500
AWAY_AFTER = 2


class Plan(StrEnum):
    """To have a seat or the next that can be had; to do without one; or to go, chips and all."""

    PLAY = "play"
    WATCH = "watch"
    GO = "go"


@dataclass(frozen=True, slots=True)
class Seat:
    """`chips` are those held after the last finished round, and `bet` is placed for the next.

    `missed` counts the times running that the clock has run out.
    """

    key: str
    computer: bool = False
    chips: Amount = START
    reloads: int = 0
    bet: int = 0
    last_bet: int = 0
    tapped: tuple[int, ...] = ()
    missed: int = 0
    plan: Plan = Plan.PLAY

    @property
    def away(self) -> bool:
        return self.missed >= AWAY_AFTER

    @property
    def broke(self) -> bool:
        return self.chips < LEAST_BET

    @property
    def most_bet(self) -> int:
        return min(int(self.chips // BET_STEP) * BET_STEP, MOST_BET)

    @property
    def ready_bet(self) -> int:
        """What Deal would stake."""
        return min(sum(self.tapped) or self.last_bet or USUAL_BET, self.most_bet)
