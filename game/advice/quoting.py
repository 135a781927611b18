"""Which sentence of the chart in words speaks of a hand."""

from collections.abc import Iterator

from game.advice.charts import verb
from game.advice.relative_summary import exceptions, free_summary
from game.advice.summary import Sentence, charlie_summary, summary
from game.engine.moves import Decision, Move
from game.solver import Solution


def every_sentence(solution: Solution) -> Iterator[Sentence]:
    yield from (*summary(solution), *free_summary(solution), *exceptions(solution))
    for cards in range(3, solution.rules.charlie or 3):
        yield from charlie_summary(solution, cards)


def sentence_for(solution: Solution, decision: Decision) -> Sentence | None:
    """The one that gives the chart's move here, or would if its move were on offer."""
    place = solution.cell(decision)
    if place is None or place[0] > 2:
        return None
    _, tab, row, up = place
    row = str(min(max(int(row), 5), 19)) if tab.endswith("hard") else row
    offered = Move.SURRENDER in decision.moves
    two_cards = (each for each in every_sentence(solution) if each.cards == 2)
    named = (each for each in two_cards if each.names(tab, row, up))
    return next((each for each in named if offered or not each.surrenders), None)


def quoted_rule(solution: Solution, decision: Decision, best: Move) -> str:
    """What a wrong answer is told to remember. Blank if no sentence gives the `best` move."""
    sentence, place = sentence_for(solution, decision), solution.cell(decision)
    if not (sentence and place):
        return ""
    told = sentence.moves[place[3]]
    if told not in decision.moves:
        return f"{sentence.in_full} Here you may not {verb(told)}, so {verb(best)}."
    return sentence.in_full if told is best else ""
