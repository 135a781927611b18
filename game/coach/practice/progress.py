"""The player's own chart, their accuracy over time, and what their errors cost."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from statistics import fmean
from typing import NamedTuple

from game.advice.charts import COLUMNS, TITLES, UP_CARDS, row_label
from game.advice.figures import accuracy, hundredths
from game.coach.drill_hand import BET
from game.coach.memory import Stage, missed_hands, stage
from game.coach.models import Skill, Tally
from game.coach.syllabus import EVEN_MONEY, INSURANCE, Topic, cell_name
from game.display.graph import Graph, Series, graph
from game.engine.rules import Rules
from game.solver import Solution

RECENT_TALLIES = 5
MOST_TALLIES = 1000

_OFFERS = {INSURANCE: "Insurance", EVEN_MONEY: "The sure win"}


class Grid(NamedTuple):
    """Each row is its label and a stage for each up card; None where it never comes up."""

    title: str
    rows: list[tuple[str, list[Stage | None]]]
    columns: tuple[str, ...] = COLUMNS


class Accuracy(NamedTuple):
    """The `share` right of the latest `answers`. It has a `graph` once there are two points."""

    share: str
    answers: int
    graph: Graph | None


@dataclass(frozen=True, slots=True)
class Progress:
    """`cost` is per 100 rounds, and blank before any answer. `covered` is the share of all
    decisions that falls in the cells behind it."""

    mastered: int
    learning: int
    missed: int
    unseen: int
    misses: int
    cost: str
    covered: str
    # The same cost, per round and in bets.
    loss: float

    @property
    def known(self) -> int:
        return self.mastered + self.learning

    @property
    def seen(self) -> int:
        return self.known + self.missed

    @property
    def cells(self) -> int:
        return self.seen + self.unseen


def progress(topics: Mapping[str, Topic], skills: Mapping[str, Skill]) -> Progress:
    stages = Counter(stage(skills.get(cell)) for cell in topics.keys() | skills.keys())
    answered = [
        (topics[cell].arises, fmean(skill.recent))
        for cell, skill in skills.items()
        if skill.recent and cell in topics
    ]
    per_round = BET * sum(arises * loss for arises, loss in answered)
    share = sum(arises for arises, _ in answered) / sum(each.arises for each in topics.values())
    return Progress(
        stages[Stage.MASTERED],
        stages[Stage.LEARNING],
        stages[Stage.MISSED],
        stages[Stage.UNSEEN],
        sum(len(missed_hands(skill)) for skill in skills.values()),
        hundredths(round(100 * per_round * 100)) if answered else "",
        f"{share:.0%}" if share >= 0.01 else "under 1%",
        per_round / BET,
    )


def grids(
    solution: Solution, topics: Mapping[str, Topic], skills: Mapping[str, Skill]
) -> list[Grid]:
    def shown(cell: str) -> Stage | None:
        return stage(skills.get(cell)) if cell in topics or cell in skills else None

    drawn, more = [], "" if solution.rules.charlie else " or more"
    for size, chart in solution.charts.items():
        for section in chart.sections:
            rows = [
                (
                    row_label(section, row, size),
                    [shown(cell_name(section, row, up, size)) for up in UP_CARDS],
                )
                for row in chart.sections[section]
            ]
            title = f"{TITLES[section]}, {size} cards{more}" if size > 2 else TITLES[section]
            drawn.append(Grid(title, [(row, cells) for row, cells in rows if any(cells)]))
    return [grid for grid in drawn if grid.rows]


def offers(topics: Mapping[str, Topic], skills: Mapping[str, Skill]) -> list[tuple[str, Stage]]:
    return [(name, stage(skills.get(cell))) for cell, name in _OFFERS.items() if cell in topics]


def recent_accuracy(player_id: int | None, rules: Rules | None = None) -> Accuracy | None:
    """Under these rules or under all."""
    tallies = Tally.objects.filter(player=player_id).order_by("-day", "-pk")
    tallies = tallies.filter(rules=rules.stored) if rules else tallies
    counts = list(tallies.values_list("right", "answers")[:MOST_TALLIES])[::-1]
    if not counts:
        return None
    of_late = [
        _pooled(counts[max(end - RECENT_TALLIES, 0) : end]) for end in range(1, len(counts) + 1)
    ]
    so_far = accumulate(answers for _, answers in counts)
    shares = (100 * right / answers for right, answers in of_late)
    line = Series("Recent", list(zip(so_far, shares, strict=True)))
    drawn = graph("Accuracy over time", [line], x_label="Decisions", y_suffix="%")
    right, answers = of_late[-1]
    return Accuracy(accuracy(right, answers), answers, drawn if len(counts) > 1 else None)


def _pooled(counts: list[tuple[int, int]]) -> tuple[int, int]:
    return sum(right for right, _ in counts), sum(answers for _, answers in counts)
