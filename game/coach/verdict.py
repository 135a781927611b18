"""The one judge of a move, and its words, for the table, the guide, drills and challenges alike."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.http import HttpRequest

from game.advice.figures import hundredths
from game.advice.naming import facing
from game.advice.prospects import by_the_chart
from game.advice.reasons import chart_and_count
from game.advice.solution_cache import solution_for
from game.advice.why import Why, explain
from game.coach.count import Count
from game.coach.grading import FAULTS, Basis, Grade, grade
from game.display.vocabulary import Vocabulary
from game.engine.moves import Decision, Move
from game.engine.replay import own_turns
from game.engine.round import Round

SLIGHT = 2  # Per cent of the bet, as costs are in hundredths.

HEADLINES = {
    Basis.BEST: "Best move",
    Basis.CHART: "Good move",
    Basis.COUNT: "Well counted",
    Basis.PASSED: "No mistake, but an index missed",
    Basis.MISTAKE: "A mistake",
}


class Verdict(NamedTuple):
    """What is said after any answer, for components/_verdict.html."""

    right: bool
    headline: str
    text: str
    basis: Basis | None = None
    why: Why | None = None
    remember: str = ""

    def __str__(self) -> str:
        reason = self.why.reason if self.why else ""
        return " ".join(filter(None, (f"{self.headline}.", self.text, self.remember, reason)))

    @property
    def tone(self) -> str:
        return "right" if self.right else "wrong"

    @property
    def corrects(self) -> bool:
        """Whether it is worth saying even to a player who wants no praise."""
        return self.basis in FAULTS

    def of(self, spot: str) -> "Verdict":
        """For where the hand that it speaks of is no longer on the felt."""
        return self._replace(text=f"{spot}: {self.text[0].lower()}{self.text[1:]}")


@dataclass(frozen=True, slots=True)
class Position:
    """A round at a decision, with the `count` if one was kept. Learn has fewer moves `offered`."""

    state: Round
    count: Count | None = None
    offered: Collection[Move] | None = None

    @property
    def decision(self) -> Decision:
        whole = self.state.decision
        if self.offered is None:
            return whole
        return replace(whole, moves=tuple(move for move in whole.moves if move in self.offered))

    @property
    def name(self) -> str:
        """Hard 16 against a 10, and for a counter the true count."""
        if self.count and self.state.rules.can_be_counted:
            return f"{facing(self.decision)}, true count {self.count.rounded}"
        return facing(self.decision)

    @property
    def full_name(self) -> str:
        """Hard 16 in 3 cards against a 10."""
        return facing(self.decision, len(self.decision.cards))

    def grade(self, move: Move) -> Grade:
        return grade(solution_for(self.state.rules), self.decision, move, self.count)

    def why(self, words: Vocabulary, move: Move | None, request: HttpRequest | None = None) -> Why:
        return explain(
            solution_for(self.state.rules, request),
            self.decision,
            bet=self.state.bet,
            words=words,
            seen=self.count.seen if self.count else None,
            request=request,
            played=move,
        )

    def judge(self, move: Move, words: Vocabulary, why: Why | None = None) -> Verdict:
        graded = self.grade(move)
        said = self.in_words(move, words, graded.basis, graded.best, graded.cost(self.state.bet))
        return said._replace(why=why)

    def in_words(
        self, move: Move, words: Vocabulary, basis: Basis, best: Move, cost: int
    ) -> Verdict:
        """The verdict for a grade that is already known."""

        def doing(each: Move) -> str:
            early = each is Move.SURRENDER and self.state.rules.early_surrender
            return "surrendering early" if early else words.doing(each)

        played, headline = doing(move).capitalize(), HEADLINES[basis]
        if basis is Basis.MISTAKE:
            margin = f"{hundredths(cost)} {words.unit}"
            text = f"{doing(best).capitalize()} beats {doing(move)} by {margin} on average."
            headline = "A small mistake" if cost < SLIGHT * self.state.bet else headline
        elif basis is Basis.BEST:
            text = f"{played} was right."
        elif basis is Basis.CHART and not (self.count and self.count.seen):
            text = f"{played} followed the chart, though those very cards favour {doing(best)}."
        elif move in (charted := by_the_chart(solution_for(self.state.rules), self.decision), best):
            text = chart_and_count(charted, best, words)
        elif basis is Basis.COUNT:
            text = f"{played} follows the index, though the very cards seen favour {doing(best)}."
        else:
            text = f"{played} is right from a fresh shoe; by the count, {words.verb(best)}."
        return Verdict(basis is not Basis.MISTAKE, headline, text, basis)


def moves_made(
    states: Sequence[Round], offered: Collection[Move] | None = None
) -> list[tuple[Position, Move]]:
    """`states` is a round as dealt and after each move."""
    return [(Position(state, offered=offered), move) for state, move in own_turns(states)]
