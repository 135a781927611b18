"""Rules of thumb, each checked against the chart so that its exceptions can be named."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.advice.charts import UP_CARDS, verb
from game.engine.moves import PLAYS, Move
from game.solver import Chart
from guide.figures.chances import STRONG, WEAK
from guide.figures.plays import spots


class Claim(NamedTuple):
    """In every one of these cells, the best move is one of `moves`."""

    section: str
    rows: Sequence[str]
    moves: Iterable[Move]
    ups: str = UP_CARDS


@dataclass(frozen=True, slots=True)
class Tip:
    saying: str
    claims: tuple[Claim, ...]

    def misses(self, chart: Chart) -> dict[tuple[str, str, str], Move]:
        """The best move in each cell where the saying is wrong."""
        return {
            (claim.section, row, up): move
            for claim in self.claims
            for row in claim.rows
            for up in claim.ups
            if (move := chart.sections[claim.section][row][up].move) not in claim.moves
        }

    def exceptions(self, chart: Chart) -> list[str]:
        return [f"With {spot}, {verb(move)}." for spot, move in spots(self.misses(chart))]


def totals(lowest: int, highest: int) -> list[str]:
    return [str(points) for points in range(lowest, highest + 1)]


def _all_but(move: Move) -> list[Move]:
    return [other for other in PLAYS if other is not move]


TIPS = {
    "low": Tip(
        "Never stand on hard 11 or less.", (Claim("hard", totals(5, 11), _all_but(Move.STAND)),)
    ),
    "high": Tip("Stand on hard 17 or more.", (Claim("hard", totals(17, 20), [Move.STAND]),)),
    "middle": Tip(
        "On hard 12 to 16, stand against 2 to 6, and hit against 7 to ace.",
        (
            Claim("hard", totals(12, 16), [Move.STAND], WEAK),
            Claim("hard", totals(12, 16), [Move.HIT], STRONG),
        ),
    ),
    "ten-eleven": Tip("Double hard 10 and 11.", (Claim("hard", totals(10, 11), [Move.DOUBLE]),)),
    "aces-eights": Tip("Split aces and eights.", (Claim("pairs", "A8", [Move.SPLIT]),)),
    "fives-tens": Tip("Never split fives or tens.", (Claim("pairs", "5T", _all_but(Move.SPLIT)),)),
    "soft-low": Tip(
        "Never stand on soft 17 or less.", (Claim("soft", totals(13, 17), _all_but(Move.STAND)),)
    ),
    "soft-high": Tip("Stand on soft 19 and 20.", (Claim("soft", totals(19, 20), [Move.STAND]),)),
}
