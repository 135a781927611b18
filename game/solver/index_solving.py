"""Finding a rule set's index plays, and what each is worth."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.engine.cards import DECK
from game.engine.errors import RuleError
from game.engine.hand import Outcome
from game.engine.moves import Move
from game.engine.rules import Rules
from game.engine.settlement import pays
from game.solver.chart import USUAL_ROWS, Chart, hit_or_stand, total_row
from game.solver.crossings import Crossing, Curves
from game.solver.deals import Deal
from game.solver.hands import all_hands
from game.solver.indices import GRAPHED, Holds, IndexPlay, Indices, follows_total, nearest
from game.solver.insurance import BREAK_EVEN, insurance_values
from game.solver.lines import lines, played_on
from game.solver.results import results_in
from game.solver.shoe import ACE, EVERY_UP, KINDS, SIZE, TEN, Floats, kind, left_in_shoe
from game.solver.solution import Solution
from game.solver.solving import solve
from game.solver.survey import COUNTS, DETAILED, GRID, Survey
from game.solver.tree import Tree
from game.solver.true_counts import true_counts
from game.solver.typical_shoe import TAGS, count_for_tens

Row = tuple[str, str]

# True counts are gathered into bands this narrow, each inside one whole count.
_BAND = 1 / 8


class _Arrivals(NamedTuple):
    """Hands that reach a row: each one's running count, and by up card its chance."""

    tags: Floats
    chances: Floats


def check_countable(rules: Rules) -> None:
    if not rules.variant.counting:
        raise RuleError(f"Counting here is for blackjack alone, and these rules are {rules.name}.")
    if not rules.can_be_counted:
        raise RuleError(
            "These rules shuffle after every round (shuffle=round), so there is nothing to count."
        )


def solve_indices(rules: Rules, solution: Solution | None = None) -> Indices:
    """It costs about ten times as much as `solve`, and a tenth less given the rules' solution."""
    check_countable(rules)
    solution = solution or solve(rules)
    survey = Survey(solution)
    plays = sorted(_Search(survey, solution.chart).plays(), key=lambda play: -play.worth)
    insurance = even_money = None
    worth = 0.0
    if rules.insurance:
        insurance = count_for_tens(rules, BREAK_EVEN, "A")
        worth = _insurance_worth(rules, insurance)
    if rules.insurance and rules.even_money:
        tens = float(1 - pays(rules, Outcome.EVEN_MONEY) / rules.payout)
        even_money = count_for_tens(rules, tens, "A") if tens else -float(len(DECK))
    edges = tuple(each.expectation for each in survey.soundings)
    detailed = (survey.soundings[COUNTS.index(count)] for count in DETAILED)
    rounds = (results_in(rules, each.shoe, each.table, rough=True) for each in detailed)
    results = tuple(tuple(each.chances.tolist()) for each in rounds)
    return Indices(insurance, even_money, worth, tuple(plays), edges, results)


class _Search:
    def __init__(self, survey: Survey, chart: Chart) -> None:
        self.survey, self.rules = survey, survey.rules
        self.chart = chart
        self.drawn = _drawn_to(survey)
        self.counts, self.chances = _banded(self.rules)

    def plays(self) -> Iterator[IndexPlay]:
        rows: dict[Row, list[Deal]] = defaultdict(list)
        for deal in self.survey.fresh.deals.values():
            rows[("pairs", deal.cards[0]) if deal.paired else total_row(deal.cards)].append(deal)
        for tab, names in USUAL_ROWS.items():
            for name in names:
                for up in KINDS:
                    yield from self._plays_of((tab, name), up, rows[tab, name])

    def _plays_of(self, row: Row, up: str, hands: list[Deal]) -> Iterator[IndexPlay]:
        curves = Curves(self.survey, hands, up)
        offered, withheld = curves.offered, curves.withheld
        if not offered + withheld:
            return
        cell = self.chart.sections[row[0]][row[1]][up]
        dealt = _Arrivals(
            np.array([TAGS[[kind(card) for card in deal.cards]].sum() for deal in hands]),
            np.array([(d.paired or 1) * (d.chance - self.rules.peek * d.blackjack) for d in hands]),
        )
        for crossing in dict.fromkeys(offered + withheld):
            uses = []
            if crossing in offered:
                uses.append(self._use(curves, cell.move, offered, crossing, dealt))
            if crossing in withheld and row in self.drawn and Move.DOUBLE not in crossing[:2]:
                uses.append(
                    self._use(curves, hit_or_stand(cell), withheld, crossing, self.drawn[row])
                )
            below, above = (
                tuple(np.interp(GRAPHED, GRID, curves.of(move)).round(5).tolist())
                for move in (crossing.below, crossing.above)
            )
            yield IndexPlay(
                tab=row[0],
                row=row[1],
                up=up,
                below=crossing.below,
                above=crossing.above,
                count=crossing.at,
                holds=_HOLDS[crossing in offered, crossing in withheld],
                worth=max(sum(worth for worth, _ in uses), 0.0),
                arises=sum((share for _, share in uses), 0.0),
                below_values=below,
                above_values=above,
            )

    def _use(
        self,
        curves: Curves,
        chart_move: Move,
        crossings: list[Crossing],
        crossing: Crossing,
        arrivals: _Arrivals,
    ) -> tuple[float, float]:
        """What these hands gain by a play, and how often it changes their move."""
        up = kind(curves.up)
        counts = self.counts + ((arrivals.tags + TAGS[up]) / self.rules.decks)[:, None]
        gap = curves.of(crossing.above) - curves.of(crossing.below)
        slope = (gap[-1] - gap[0]) / (GRID[-1] - GRID[0])
        gaps = np.interp(counts, GRID, gap) + slope * (counts - np.clip(counts, GRID[0], GRID[-1]))
        above = counts >= nearest(crossing.at)
        # The gain is on the side away from the chart's move.
        onwards = [each.above for each in crossings if each.at >= crossing.at]
        earlier = [each.below for each in crossings if each.at <= crossing.at]
        falls = chart_move in onwards or (chart_move not in earlier and crossing.at < 0)
        changed = arrivals.chances[:, up, None] * self.chances * (above != falls)
        return float((changed * gaps).sum()) * (-1 if falls else 1), float(changed.sum())


_HOLDS = {
    (True, True): Holds.ALWAYS,
    (True, False): Holds.WITH_SURRENDER,
    (False, True): Holds.WITHOUT_SURRENDER,
}


def _drawn_to(survey: Survey) -> dict[Row, _Arrivals]:
    """The unsplit hands of three cards and more that best play leads to, and indices apply to."""
    rules, fresh, hands = survey.rules, survey.fresh, all_hands()
    tree = Tree(rules, ())
    paths = lines(tree, fresh.table, played_on(fresh.deals.values()))
    chances = (paths.single + paths.drawing)[:, 0] * fresh.shoe.in_play(rules, tree.out, EVERY_UP)
    tags = hands.tallies[:, :SIZE] @ TAGS
    rows: dict[Row, list[int]] = defaultdict(list)
    for row in np.flatnonzero((tree.sizes > 2) & chances.any(axis=1)).tolist():
        if follows_total(rules, hands.cards[row]):
            rows[total_row(hands.cards[row])].append(row)
    return {row: _Arrivals(tags[members], chances[members]) for row, members in rows.items()}


def _banded(rules: Rules) -> tuple[Floats, Floats]:
    counts, _, chances = true_counts(rules)
    _, bands = np.unique(np.floor(counts / _BAND), return_inverse=True)
    shares = np.bincount(bands, chances).astype(np.float64)
    return np.bincount(bands, chances * counts) / shares, shares


def _insurance_worth(rules: Rules, turn: float) -> float:
    counts, chances = _banded(rules)
    counts = counts + TAGS[ACE] / rules.decks
    fresh = left_in_shoe(rules, ())
    # Each point of true count turns half a low card in every deck into a high one.
    per_point = fresh[TEN] / (fresh[TEN] + fresh[ACE]) / 2 / len(DECK)
    gain = insurance_values(rules, (Move.INSURE,), BREAK_EVEN + per_point)[Move.INSURE]
    gains = gain * (counts - turn) * (counts >= nearest(turn))
    return float(fresh[ACE] / fresh[SIZE] * chances @ gains)
