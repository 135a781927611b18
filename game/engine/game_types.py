"""The ways to play. All that one game differs by from another is in its `Format`."""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True, slots=True)
class Format:
    """A bet is one of `bets`, or if it is `stacked`, any pile of them.

    With no `length` in rounds a game is endless, and a player who is broke takes the `reload`.
    """

    unit: str
    start: int
    bets: tuple[int, ...]
    stacked: bool = False
    length: int | None = None
    reload: int = 0

    @property
    def endless(self) -> bool:
        return self.length is None

    @property
    def smallest_bet(self) -> int:
        return self.bets[0]


class GameType(StrEnum):
    """Each visitor has one saved game of each."""

    POINTS = "points"
    CHIPS = "chips"

    @property
    def format(self) -> Format:  # type: ignore[override]
        return FORMATS[self]


FORMATS = {
    GameType.POINTS: Format("points", 100, (10, 20, 50, 100), length=20),
    GameType.CHIPS: Format("chips", 1000, (5, 25, 100, 500), stacked=True, reload=1000),
}
