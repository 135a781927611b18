"""What it costs to play a relative by a blackjack chart, and where.

Each move gives up what the best one is worth over it. Summed over the decisions that such a player
meets, each by how often it comes, that is the whole cost.
"""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from game.advice.naming import place_name
from game.advice.prospects import by_the_chart
from game.advice.solution_cache import solution_for
from game.engine.moves import Decision, Move, is_free
from game.engine.rules import CASINO_TABLES, RELATIVES, STANDARD, Rules
from game.solver.shoe import KINDS
from game.solver.solution import Place
from guide.figures.by_habit import decisions_met
from guide.figures.figure_cache import figure
from guide.stacked_decks import BET

# By the cell, the habit's name, its move and the chart's. Plain values, since they are kept.
Costs = dict[tuple[Place, str, str, str], float]

ROUNDS = 100
MOST_LISTED = 5

_OVERDONE = {
    Move.STAND: "Standing too soon",
    Move.HIT: "Hitting too often",
    Move.DOUBLE: "Doubling too often",
    Move.SPLIT: "Splitting too often",
    Move.SURRENDER: "Surrendering too often",
}


class Habit(NamedTuple):
    """`length` is that of its bar, out of 100."""

    name: str
    cost: float
    length: float


class Slip(NamedTuple):
    """A cell where the two charts differ."""

    place: Place
    habit: str
    better: str
    cost: float

    @property
    def spot(self) -> str:
        cards, section, row, up = self.place
        name = place_name((section, row, up))
        return f"{name}, with {cards} cards or more" if cards > 2 else name


class Habits:
    """`share` is of the opening bet. A `cost` is over so many `rounds` of the usual one."""

    rounds = ROUNDS

    def __init__(self, rules: Rules) -> None:
        # No other rule that a relative may change alters a move.
        alike = replace(RELATIVES[rules.variant.key], decks=rules.decks, soft17=rules.soft17)
        costs = figure(habit_costs, alike)
        self.learnt = learnt_at(rules)
        self.share = sum(costs.values())
        self.cost = ROUNDS * BET * self.share
        self._by_name = defaultdict[str, float](float)
        self._by_cell = defaultdict[tuple[Place, str, str], float](float)
        for (place, name, habit, better), cost in costs.items():
            if habit != better:
                self._by_name[name] += ROUNDS * BET * cost
                self._by_cell[place, habit, better] += ROUNDS * BET * cost

    @property
    def costliest(self) -> list[Habit]:
        most = max(self._by_name.values())
        found = (Habit(name, cost, 100 * cost / most) for name, cost in self._by_name.items())
        shown = (habit for habit in found if round(habit.cost, 1))
        return sorted(shown, key=lambda habit: -habit.cost)[:MOST_LISTED]

    @property
    def slips(self) -> list[Slip]:
        found = (Slip(*cell, cost) for cell, cost in self._by_cell.items())
        return sorted(found, key=lambda slip: -slip.cost)[:MOST_LISTED]


def learnt_at(rules: Rules) -> Rules:
    """The usual blackjack shoe whose dealer plays as this one does."""
    return CASINO_TABLES["vegas"] if rules.soft17 == "hit" else STANDARD


def habit_costs(rules: Rules) -> Costs:
    """Per opening bet. Where the charts agree, the exact cards may still have had a better move."""
    solution, learnt = solution_for(rules), solution_for(learnt_at(rules))
    costs: Costs = defaultdict(float)
    for up in KINDS:
        for decision, habit, chance in decisions_met(rules, learnt, up):
            values = solution.values(decision)
            lost = max(values.values()) - values[habit]
            if lost and (place := solution.cell(decision)):
                better = by_the_chart(solution, decision)
                name = _name(rules, decision, habit, better)
                costs[place, name, habit.value, better.value] += chance * lost
    return dict(costs)


def _name(rules: Rules, decision: Decision, habit: Move, better: Move) -> str:
    if better is Move.RESCUE:
        return "Never rescuing"
    if better is Move.DOUBLE and len(decision.cards) > 2:
        return "Never doubling late"
    if is_free(rules, decision.hand, better):
        return f"Refusing a free {better}"
    return _OVERDONE[habit]
