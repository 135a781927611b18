"""Grade every move of a finished round."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from game.coach.grading import Grade, Values, grade
from game.coach.totals import Mark, Totals
from game.engine.cards import DECK
from game.engine.counting import others_seen
from game.engine.hand import is_blackjack
from game.engine.moves import Move
from game.engine.round import Round
from game.records import models as records
from game.solver import Solution, move_values


class MarkedMove(NamedTuple):
    before: Round
    grade: Grade
    mark: Mark


class MarkedRound(NamedTuple):
    record: records.Round
    solution: Solution
    moves: list[MarkedMove]

    @property
    def totals(self) -> Totals:
        marks = [move.mark for move in self.moves]
        unaided = [mark for mark in marks if not mark.hinted]
        bet, net = int(100 * self.record.bet), int(100 * self.record.net)
        expected, cost = self.solution.expectation * bet, sum(mark.cost for mark in marks)
        forfeited = self.record.forfeited
        return Totals(
            rounds=1,
            bets=bet,
            net=net,
            expected=expected,
            cost=cost,
            swing=0.0 if forfeited else (net - expected + cost) ** 2,
            given_up=-net if forfeited else 0,
            unaided=len(unaided),
            right=sum(mark.right for mark in unaided),
            hinted=len(marks) - len(unaided),
            mistakes=sum(not mark.right for mark in marks),
            good_but_lost=sum(mark.good_but_lost for mark in marks),
            bad_but_won=sum(mark.bad_but_won for mark in marks),
        )


def mark_round(record: records.Round, solution: Solution) -> MarkedRound:
    *states, end = record.steps()
    moves: list[MarkedMove] = []
    for step, (state, move, fate) in enumerate(
        zip(states, end.moves, _fates(states, end), strict=True)
    ):
        counted = partial(_values_seen, record, state) if record.counted >> step & 1 else None
        graded = grade(solution, state.decision, move, counted)
        hinted = bool(record.hinted >> step & 1)
        mark = Mark(graded.basis, graded.best, graded.cost(state.bet), hinted, fate)
        if mark.good_but_lost and any(_led_to_a_loss(earlier) for earlier in moves):
            mark = mark._replace(fate=0)
        moves.append(MarkedMove(state, graded, mark))
    return MarkedRound(record, solution, moves)


def _led_to_a_loss(move: MarkedMove) -> bool:
    """After such a mistake, a good move that loses is not to be put down to the cards."""
    return not (move.mark.right or move.before.decision.is_insurance) and move.mark.fate < 0


def cards_seen(record: records.Round, state: Round) -> tuple[str, ...]:
    """The cards of this shoe shown before a decision, other than the decision's own."""
    earlier = records.Round.objects.filter(shoe=record.shoe_id, number__lt=record.number)
    discards_are_back = record.place + len(state.cards) > state.rules.decks * len(DECK)
    rounds = () if discards_are_back else earlier.values_list("cards", flat=True)
    discards = (card for cards in rounds for card in cards.split(","))
    return others_seen((*discards, *state.shown), state.decision)


def _values_seen(record: records.Round, state: Round) -> Values:
    return move_values(state.rules, state.decision, cards_seen(record, state))


def _fates(states: Sequence[Round], end: Round) -> list[int]:
    """Whether each move won or lost, by the hands that came of it and no others."""
    if not end.finished:
        return [0] * len(states)
    steps_of_hand: list[list[int]] = [[]]
    for step, (state, move) in enumerate(zip(states, end.moves, strict=True)):
        steps_of_hand[state.active].append(step)
        if move is Move.SPLIT:
            steps_of_hand.insert(state.active, list(steps_of_hand[state.active]))
    fates = []
    for step, state in enumerate(states):
        hands = zip(end.hands, steps_of_hand, strict=True)
        result = sum(end.result(hand) for hand, steps in hands if step in steps)
        if Move.INSURE in state.legal:
            result = end.insurance_result if end.insurance else -is_blackjack(end.dealer)
        fates.append((result > 0) - (result < 0))
    return fates
