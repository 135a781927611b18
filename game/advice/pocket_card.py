"""The pocket card: the chart on its front and the same in words on its back."""

from functools import partial
from typing import NamedTuple

from game.advice.charts import ShownChart, shown_chart
from game.advice.prospects import by_the_chart
from game.advice.relative_summary import exceptions, free_summary
from game.advice.summary import Sentence, summary
from game.display.rulebook import Lettering, lettering
from game.display.vocabulary import CHIPS
from game.engine.hand import Hand
from game.engine.moves import Decision, Move, insurance_moves
from game.engine.rules import Rules
from game.solver import Solution
from game.solver.chart import USUAL_ROWS
from game.solver.relative_rows import BONUS, RESCUE

# More sentences than this are set smaller.
ROOMY = 25


class Leaf(NamedTuple):
    """One card's two faces. A relative takes a second, which its `title` tells from the first."""

    title: str
    chart: ShownChart
    sentences: tuple[Sentence, ...]
    against_an_ace: str = ""

    @property
    def crowded(self) -> bool:
        return len(self.sentences) > ROOMY


class PocketCard(NamedTuple):
    rules: Rules
    lettering: Lettering
    leaves: list[Leaf]


def pocket_card(solution: Solution) -> PocketCard:
    rules, chart = solution.rules, partial(shown_chart, solution, compact=True)
    title = "Your own bet" if rules.variant.free_stakes else ""
    leaves = [Leaf(title, chart(only=USUAL_ROWS), summary(solution), _against_an_ace(solution))]
    if sentences := free_summary(solution):
        leaves.append(Leaf("A free hand", chart(free=True), sentences))
    if sentences := exceptions(solution):
        leaves.append(Leaf("These come first", chart(only=(BONUS, RESCUE)), sentences))
    return PocketCard(rules, lettering(rules, CHIPS), leaves)


def _against_an_ace(solution: Solution) -> str:
    """From a fresh shoe insurance is never right, but even money can be."""
    blackjack = ("A", "K")
    if not solution.rules.insurance:
        return ""
    offer = insurance_moves(solution.rules, Hand(blackjack), "A")
    if Move.EVEN_MONEY not in offer:
        return "Decline insurance"
    if by_the_chart(solution, Decision(blackjack, "A", offer)) is Move.EVEN_MONEY:
        return "Decline insurance, but take even money"
    return "Decline insurance and even money"
