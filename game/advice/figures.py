"""Chances, costs, averages and a rule set's edge, written for people."""

from dataclasses import dataclass
from decimal import Decimal

from django.utils.translation import ngettext


@dataclass(frozen=True, slots=True)
class Edge:
    percent: str
    favours_player: bool
    name: str
    sentence: str

    @property
    def short(self) -> str:
        return f"{self.name} {self.percent}"


def accuracy(right: int, answers: int) -> str:
    """100% is kept for every one right."""
    return f"{min(round(100 * right / answers), 100 if right == answers else 99)}%"


def moves_right(right: int, moves: int) -> str:
    said = ngettext("{right} of {n} move right", "{right} of {n} moves right", moves)
    return said.format(right=right, n=moves)


def hundredths(cost: int) -> str:
    return f"{cost / 100:,.2f}"


def rough(number: float) -> str:
    """To two figures: 1,200 or 0.034."""
    return f"{Decimal(f'{number:.2g}'):,f}"


def places_apart(first: float, second: float, fewest: int = 2) -> int:
    """How many decimal places it takes to show that two close numbers differ."""
    enough = (n for n in range(fewest, fewest + 5) if round(first, n) != round(second, n))
    return next(enough, fewest)


def edge_words(expectation: float) -> Edge:
    size = abs(100 * expectation)
    figure = f"{size:.{places_apart(size, 0)}f}"
    average = f"{figure} on average for every 100 you put in play"
    if expectation > 0:
        sentence = f"These rules favour the player: with best play you gain {average}."
        return Edge(f"{figure}%", True, "Player edge", sentence)
    sentence = f"These rules favour the house: with best play you lose {average}."
    return Edge(f"{figure}%", False, "House edge", sentence)
