"""What there is to remember: each sentence of the chart in words, and the cells that it covers."""

from typing import NamedTuple

from game.advice.quoting import every_sentence, quoted_rule, sentence_for
from game.advice.solution_cache import MOST_COURSES, kept_by_rules
from game.advice.summary import Sentence, summary
from game.coach.syllabus import EVEN_MONEY, INSURANCE, Topic, cell_name, cell_of, syllabus
from game.engine.cards import Card, value
from game.engine.moves import Decision, Move
from game.solver import Solution
from game.solver.shoe import KINDS

_OFFERS = {
    (INSURANCE, Move.DECLINE): "Decline insurance, whatever you hold.",
    (EVEN_MONEY, Move.DECLINE): "With a blackjack, decline the sure win (even money).",
    (EVEN_MONEY, Move.EVEN_MONEY): "With a blackjack, take the sure win (even money).",
}
# Totals beyond the chart's usual rows go with the last of them.
_ALSO = {"5": "4", "19": "20"}


class Point(NamedTuple):
    """`sentence` is None for the offers against an ace. `cards` says which chart it is of."""

    text: str
    topics: tuple[Topic, ...]
    sentence: Sentence | None = None
    cards: int = 2
    aside: str = ""

    @property
    def moves(self) -> set[Move]:
        return {topic.move for topic in self.topics}

    def move_against(self, up: Card) -> Move:
        return self.sentence.moves[KINDS[value(up) - 1]] if self.sentence else self.topics[0].move


@kept_by_rules(MOST_COURSES)
def points(solution: Solution) -> tuple[Point, ...]:
    left = dict(syllabus(solution))
    found = []
    for sentence in every_sentence(solution):
        tab, rows, cards = sentence.tab, sentence.rows, sentence.cards
        rows += tuple(_ALSO[row] for row in rows if tab.endswith("hard") and row in _ALSO)
        cells = (cell_name(tab, row, up, cards) for row in rows for up in sentence.moves)
        topics = tuple(left.pop(cell) for cell in cells if cell in left)
        aside = _aside(solution, sentence) if cards == 2 else ""
        found.append(Point(sentence.in_full, topics, sentence, cards, aside))
    offers = (left[cell] for cell in (INSURANCE, EVEN_MONEY) if cell in left)
    found += [Point(_OFFERS[topic.cell, topic.move], (topic,)) for topic in offers]
    return tuple(point for point in found if point.topics)


def point_of(solution: Solution, cell: str) -> Point | None:
    covering = (point for point in points(solution) for each in point.topics if each.cell == cell)
    return next(covering, None)


def point_for(solution: Solution, decision: Decision) -> Point | None:
    """The one that speaks of this very hand: with three cards, that is never a surrender."""
    if sentence := sentence_for(solution, decision):
        return next((point for point in points(solution) if point.sentence == sentence), None)
    return point_of(solution, cell_of(solution, decision))


def to_remember(solution: Solution, decision: Decision, best: Move) -> str:
    """The sentence that a wrong answer quotes. Blank where none gives the `best` move."""
    point = point_for(solution, decision)
    if point and (point.cards > 2 or not point.sentence):
        return point.text if solution.chart_move(decision) in (None, best) else ""
    return quoted_rule(solution, decision, best)


def _aside(solution: Solution, sentence: Sentence) -> str:
    """A lesson takes a sentence out of its order, so it must bring its exceptions along."""
    if sentence.surrenders and sentence.tab == "pairs":
        return ""
    if sentence.surrenders:
        late = "With three cards or more you may not surrender, so play the hand out as usual."
        even = sentence.tab == "hard" and any(int(row) % 2 == 0 for row in sentence.rows)
        splits = even and solution.rules.hands > 1
        return f"A pair that you may split has its own rule. {late}" if splits else late
    first = [
        each.text
        for each in summary(solution)
        if each.surrenders and each.tab == sentence.tab and set(each.rows) & set(sentence.rows)
    ]
    said = ["On two cards, look for a surrender first.", *first] if first else []
    rows = solution.chart.sections[sentence.tab]
    if any(cell.changes for row in sentence.rows for cell in rows.get(row, {}).values()):
        said.append("With more cards some of these change, as a long 21 earns a bonus.")
    return " ".join(said)
