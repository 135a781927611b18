"""Grade every move of a finished round, and sum the grades."""

from collections.abc import Sequence
from operator import add, sub
from typing import NamedTuple

from game.advice.solution_cache import indices_for
from game.coach.count import Count
from game.coach.grading import Basis, Grade, grade
from game.engine.cards import Card
from game.engine.hand import is_blackjack
from game.engine.moves import Move
from game.engine.replay import own_turns
from game.engine.round import Round
from game.engine.settlement import SideResult
from game.records import models as records
from game.solver import Solution
from game.solver.side_bets import SIDE_BETS


class Totals(NamedTuple):
    """Sums over some rounds, with amounts in hundredths. Stored as a list: add only at the end.

    `swing` sums the square of each round's luck. `given_up` is what a forfeit lost. `unaided`
    counts the decisions made with no hint showing, and `right` those of them that were right.
    `counted` are the moves that rightly left the chart, and `passed` the clear indices not played.
    `side_bets` is what was staked on them, `side_net` their result and `side_expected` its average.
    `peaks` sums the square of each round's `swing`: whole numbers, so that differences are exact.
    """

    rounds: int = 0
    bets: int = 0
    net: int = 0
    expected: float = 0.0
    cost: int = 0
    swing: float = 0.0
    given_up: int = 0
    unaided: int = 0
    right: int = 0
    hinted: int = 0
    mistakes: int = 0
    good_but_lost: int = 0
    bad_but_won: int = 0
    counted: int = 0
    passed: int = 0
    side_bets: int = 0
    side_net: int = 0
    side_expected: float = 0.0
    peaks: int = 0

    def plus(self, other: "Totals") -> "Totals":
        return Totals(*map(add, self, other))

    def less(self, other: "Totals") -> "Totals":
        return Totals(*map(sub, self, other))

    @property
    def rules(self) -> int:
        return round(self.expected)

    @property
    def side_cost(self) -> int:
        return -round(self.side_expected)

    @property
    def luck(self) -> int:
        """The rest, so that the parts of a result add up to it exactly."""
        return self.net - self.rules + self.side_cost + self.cost + self.given_up


class Mark(NamedTuple):
    """`cost` is in hundredths. `fate` is 1 where the move went on to win, -1 to lose, else 0."""

    basis: Basis
    best: Move
    cost: int
    hinted: bool
    fate: int

    @classmethod
    def restored(cls, stored: tuple[str, str, int, bool, int]) -> "Mark":
        basis, best, cost, hinted, fate = stored
        return cls(Basis(basis), Move(best), cost, hinted, fate)

    @property
    def right(self) -> bool:
        return self.basis is not Basis.MISTAKE

    @property
    def good_but_lost(self) -> bool:
        return self.right and self.basis is not Basis.PASSED and self.fate < 0

    @property
    def bad_but_won(self) -> bool:
        return not self.right and self.fate > 0


class MarkedMove(NamedTuple):
    before: Round
    grade: Grade
    mark: Mark


class MarkedRound(NamedTuple):
    record: records.Round
    solution: Solution
    moves: list[MarkedMove]
    side_bets: list[SideResult]

    @property
    def totals(self) -> Totals:
        marks = [move.mark for move in self.moves]
        unaided = [mark for mark in marks if not mark.hinted]
        bet, net = int(100 * self.record.bet), int(100 * self.record.net)
        expected, cost = self.solution.expectation * bet, sum(mark.cost for mark in marks)
        forfeited, decks = self.record.forfeited, self.solution.rules.decks
        side_expected = sum(
            100 * bet.stake * float(SIDE_BETS[bet.side].expectation(decks))
            for bet in self.side_bets
        )
        swing = 0.0 if forfeited else (net - expected - side_expected + cost) ** 2
        return Totals(
            rounds=1,
            bets=bet,
            net=net,
            expected=expected,
            cost=cost,
            swing=swing,
            given_up=-net if forfeited else 0,
            unaided=len(unaided),
            right=sum(mark.right for mark in unaided),
            hinted=len(marks) - len(unaided),
            mistakes=sum(not mark.right for mark in marks),
            good_but_lost=sum(mark.good_but_lost for mark in marks),
            bad_but_won=sum(mark.bad_but_won for mark in marks),
            counted=sum(mark.basis is Basis.COUNT for mark in marks),
            passed=sum(mark.basis is Basis.PASSED for mark in marks),
            side_bets=100 * sum(bet.stake for bet in self.side_bets),
            side_net=100 * sum(bet.net for bet in self.side_bets),
            side_expected=side_expected,
            peaks=round(swing) ** 2,
        )


def mark_round(record: records.Round, solution: Solution) -> MarkedRound:
    *_, end = states = record.steps()
    moves: list[MarkedMove] = []
    discards = discards_before(record)
    fates = _fates(states)
    for state, move in own_turns(states):
        graded = grade(solution, state.decision, move, count_at(record, state, discards))
        hinted = bool(record.hinted & records.move_bit(state))
        mark = Mark(
            graded.basis, graded.best, graded.cost(state.bet), hinted, fates[len(state.moves)]
        )
        in_this_box = (each for each in moves if each.before.hand.box == state.hand.box)
        if mark.good_but_lost and any(map(_led_to_a_loss, in_this_box)):
            mark = mark._replace(fate=0)
        moves.append(MarkedMove(state, graded, mark))
    return MarkedRound(record, solution, moves, records.settled(end).side_bets)


def _led_to_a_loss(move: MarkedMove) -> bool:
    """After such a mistake, a good move that loses is not to be put down to the cards."""
    return not (move.mark.right or move.before.decision.is_insurance) and move.mark.fate < 0


def discards_before(record: records.Round) -> tuple[Card, ...]:
    """The cards of this shoe's earlier rounds, if the player was counting."""
    if not record.counted:
        return ()
    earlier = records.Round.objects.filter(shoe=record.shoe_id, number__lt=record.number)
    return tuple(
        card for cards in earlier.values_list("cards", flat=True) for card in cards.split(",")
    )


def count_at(record: records.Round, state: Round, discards: tuple[Card, ...]) -> Count | None:
    if not record.counted & records.move_bit(state):
        return None
    indices = indices_for(state.rules) if state.rules.can_be_counted else None
    return Count.at(state, discards, indices)


def _fates(steps: Sequence[Round]) -> list[int]:
    """Whether each move won or lost, by the hands that came of it and no others."""
    *states, end = steps
    if not end.finished:
        return [0] * len(states)
    steps_of_hand: list[list[int]] = [[] for _ in end.boxes]
    for step, (state, move) in enumerate(zip(states, end.moves, strict=True)):
        steps_of_hand[state.active].append(step)
        if move is Move.SPLIT:
            steps_of_hand.insert(state.active, list(steps_of_hand[state.active]))
    fates = []
    for step, state in enumerate(states):
        hands = zip(end.hands, steps_of_hand, strict=True)
        result = sum(end.result(hand) for hand, steps in hands if step in steps)
        if Move.INSURE in state.legal:
            insured = end.insured[state.hand.box]
            result = end.insurance_result if insured else -is_blackjack(end.dealer)
        fates.append((result > 0) - (result < 0))
    return fates
