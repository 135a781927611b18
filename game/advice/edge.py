"""Whom a rule set favours, in words that suit either game."""

from dataclasses import dataclass

from game.advice.figures import places_apart


@dataclass(frozen=True, slots=True)
class Edge:
    percent: str
    favours_player: bool
    name: str
    sentence: str

    @property
    def short(self) -> str:
        return f"{self.name} {self.percent}"


def edge_words(expectation: float) -> Edge:
    size = abs(100 * expectation)
    figure = f"{size:.{places_apart(size, 0)}f}"
    ahead = expectation > 0
    return Edge(
        f"{figure}%",
        ahead,
        "Player edge" if ahead else "House edge",
        f"These rules favour the {'player' if ahead else 'house'}: with best play you "
        f"{'gain' if ahead else 'lose'} {figure} on average for every 100 you put in play.",
    )
