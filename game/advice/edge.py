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
    average = f"{figure} on average for every 100 you put in play"
    if expectation > 0:
        sentence = f"These rules favour the player: with best play you gain {average}."
        return Edge(f"{figure}%", True, "Player edge", sentence)
    sentence = f"These rules favour the house: with best play you lose {average}."
    return Edge(f"{figure}%", False, "House edge", sentence)
