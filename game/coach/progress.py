"""The player's own chart, their accuracy over time, and what their errors cost."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from statistics import fmean
from typing import NamedTuple

from game.coach.memory import Standing, standing
from game.coach.models import Skill, Tally
from game.coach.position import BET
from game.coach.syllabus import EVEN_MONEY, INSURANCE, Lesson, cell_name
from game.coach.wording import figure, percent
from game.engine.rules import Rules
from game.felt.graph import Graph, Series, graph
from game.solver import Solution

COLUMNS = "23456789TA"
RECENT_TALLIES = 5

_SECTIONS = {"hard": "Hard totals", "soft": "Soft hands", "pairs": "Pairs"}
_OFFERS = {INSURANCE: "Insurance", EVEN_MONEY: "The sure win"}


class Grid(NamedTuple):
    """Each row is its name and a standing for each up card; None where it never comes up."""

    name: str
    rows: list[tuple[str, list[Standing | None]]]


@dataclass(frozen=True, slots=True)
class Progress:
    """`cost` is per 100 rounds, and blank before any answer. `covered` is the share of all
    decisions that falls in the cells behind it."""

    mastered: int
    shaky: int
    unseen: int
    misses: int
    cost: str
    covered: str

    @property
    def cells(self) -> int:
        return self.mastered + self.shaky + self.unseen


def progress(lessons: Mapping[str, Lesson], skills: Mapping[str, Skill]) -> Progress:
    standings = Counter(standing(skills.get(cell)) for cell in lessons.keys() | skills.keys())
    answered = [
        (lessons[cell].arises, fmean(skill.recent))
        for cell, skill in skills.items()
        if skill.recent and cell in lessons
    ]
    per_round = BET * sum(arises * loss for arises, loss in answered)
    share = sum(arises for arises, _ in answered) / sum(each.arises for each in lessons.values())
    return Progress(
        standings[Standing.MASTERED],
        standings[Standing.SHAKY],
        standings[Standing.UNSEEN],
        sum(bool(skill.missed) for skill in skills.values()),
        figure(round(100 * per_round * 100)) if answered else "",
        f"{share:.0%}" if share >= 0.01 else "under 1%",
    )


def grids(
    solution: Solution, lessons: Mapping[str, Lesson], skills: Mapping[str, Skill]
) -> list[Grid]:
    def shown(cell: str) -> Standing | None:
        return standing(skills.get(cell)) if cell in lessons or cell in skills else None

    drawn = []
    for size, chart in solution.charts.items():
        for section, name in _SECTIONS.items():
            rows = [
                (
                    _row_name(section, row),
                    [shown(cell_name(section, row, up, size)) for up in COLUMNS],
                )
                for row in chart.sections[section]
            ]
            title = f"{name}, {size} cards" if size > 2 else name
            drawn.append(Grid(title, [(row, cells) for row, cells in rows if any(cells)]))
    return [grid for grid in drawn if grid.rows]


def offers(
    lessons: Mapping[str, Lesson], skills: Mapping[str, Skill]
) -> list[tuple[str, Standing]]:
    return [(name, standing(skills.get(cell))) for cell, name in _OFFERS.items() if cell in lessons]


def accuracy(player_id: int | None, rules: Rules) -> tuple[str, Graph | None]:
    """The player's accuracy of late, and its line once there are two points to join."""
    tallies = Tally.objects.filter(player=player_id, rules=rules.query).order_by("day", "pk")
    counts = list(tallies.values_list("right", "answers"))
    if not counts:
        return "", None
    of_late = [
        _pooled(counts[max(end - RECENT_TALLIES, 0) : end]) for end in range(1, len(counts) + 1)
    ]
    so_far = accumulate(answers for _, answers in counts)
    shares = (100 * right / answers for right, answers in of_late)
    line = Series("Recent", list(zip(so_far, shares, strict=True)))
    drawn = graph("Accuracy over time", [line], x_label="Decisions so far", y_suffix="%")
    return percent(*of_late[-1]), drawn if len(counts) > 1 else None


def _pooled(counts: list[tuple[int, int]]) -> tuple[int, int]:
    return sum(right for right, _ in counts), sum(answers for _, answers in counts)


def _row_name(section: str, row: str) -> str:
    return f"{row},{row}".replace("T", "10") if section == "pairs" else row
