"""The pocket card: the chart on its front and the same in words on its back."""

from typing import NamedTuple

from game.advice.charts import ShownChart, shown_chart
from game.advice.prospects import by_the_chart
from game.advice.summary import Sentence, summary
from game.display.rulebook import Lettering, lettering
from game.display.vocabulary import CHIPS
from game.engine.hand import Hand
from game.engine.moves import Decision, Move, insurance_moves
from game.engine.rules import Rules
from game.solver import Solution

# More sentences than this are set smaller.
ROOMY = 25


class PocketCard(NamedTuple):
    rules: Rules
    lettering: Lettering
    chart: ShownChart
    sentences: tuple[Sentence, ...]
    against_an_ace: str

    @property
    def crowded(self) -> bool:
        return len(self.sentences) > ROOMY


def pocket_card(solution: Solution) -> PocketCard:
    rules = solution.rules
    return PocketCard(
        rules,
        lettering(rules, CHIPS),
        shown_chart(solution, compact=True),
        summary(solution),
        _against_an_ace(solution),
    )


def _against_an_ace(solution: Solution) -> str:
    """From a fresh shoe insurance is never right, but even money can be."""
    blackjack = ("A", "K")
    if not (offer := insurance_moves(solution.rules, Hand(blackjack), "A")):
        return ""
    if Move.EVEN_MONEY not in offer:
        return "Decline insurance"
    if by_the_chart(solution, Decision(blackjack, "A", offer)) is Move.EVEN_MONEY:
        return "Decline insurance, but take even money"
    return "Decline insurance and even money"
