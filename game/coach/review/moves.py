"""A review's rounds and mistakes, each move with its grade, a page at a time."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator

from game.advice.figures import hundredths
from game.coach.graded_rounds import Mark, count_at, discards_before
from game.coach.grading import Basis
from game.coach.review.stretch import Stretch
from game.coach.verdict import Position, Verdict
from game.display import story
from game.display.vocabulary import Vocabulary
from game.display.words import signed
from game.engine.cards import Card
from game.engine.moves import Move
from game.engine.replay import own_turns
from game.engine.round import Round
from game.records import models as records

ROUNDS_A_PAGE = 20
MISTAKES_A_PAGE = 6
SEARCHED_ROUNDS = 2000


@dataclass(frozen=True, slots=True)
class ShownMove:
    """`step` counts from 1, as the address of the decision does."""

    number: int
    step: int
    cards: tuple[Card, ...]
    up: tuple[Card]
    facing: str
    played: str
    best: str
    verdict: Verdict
    cost: str
    hinted: bool
    twist: str


class ShownRound(NamedTuple):
    number: int
    stake: str
    net: str
    result: str
    hands: list[tuple[Card, ...]]
    dealer: tuple[Card, ...]
    moves: list[ShownMove]


def rounds_page(stretch: Stretch, wanted: int) -> "Page[ShownRound]":
    numbers = range(stretch.first.number, stretch.last.number + 1)
    page: Page[Any] = Paginator(numbers, ROUNDS_A_PAGE).get_page(max(wanted, 1))
    page.object_list = list(_rounds(stretch, list(page)).values())
    return page


def mistakes_page(stretch: Stretch, wanted: int) -> "Page[ShownMove]":
    mistakes = stretch.game.mistakes.filter(number__range=stretch.numbers)
    costliest = mistakes.order_by("-cost", "number", "step").values_list("number", "step")
    page: Page[Any] = Paginator(costliest, MISTAKES_A_PAGE).get_page(max(wanted, 1))
    page.object_list = _moves(stretch, list(page))
    return page


def counted_moves(stretch: Stretch) -> list[ShownMove]:
    """The latest moves where the count and the chart parted ways, whichever was followed."""
    if not (stretch.totals.counted or stretch.totals.passed):
        return []
    graded = stretch.game.graded.filter(number__range=stretch.numbers).order_by("-number")
    parted = {Basis.COUNT, Basis.PASSED}
    places = [
        (number, step)
        for number, marks in graded.values_list("number", "marks")[:SEARCHED_ROUNDS]
        for step, mark in enumerate(marks)
        if Mark.restored(mark).basis in parted
    ]
    return _moves(stretch, places[:ROUNDS_A_PAGE])


def _moves(stretch: Stretch, places: list[tuple[int, int]]) -> list[ShownMove]:
    rounds = _rounds(stretch, {number for number, _ in places})
    return [rounds[number].moves[step] for number, step in places if number in rounds]


def _rounds(stretch: Stretch, numbers: Iterable[int]) -> dict[int, ShownRound]:
    game, words = stretch.game, stretch.words
    marks = dict(game.graded.filter(number__in=numbers).values_list("number", "marks"))
    shown = {}
    for record in game.rounds.filter(number__in=marks).order_by("number"):
        *_, end = states = record.steps()
        end, discards = records.settled(end), discards_before(record)
        moves = zip(own_turns(states), map(Mark.restored, marks[record.number]), strict=True)
        shown[record.number] = ShownRound(
            record.number,
            story.terms(end, words),
            signed(record.net),
            story.message(end, words),
            [hand.cards for hand in end.own_hands],
            end.dealer_shown,
            [_move(record, discards, *turn, mark, words) for turn, mark in moves],
        )
    return shown


def _move(
    record: records.Round,
    discards: tuple[Card, ...],
    state: Round,
    move: Move,
    mark: Mark,
    words: Vocabulary,
) -> ShownMove:
    position, twist = Position(state, count_at(record, state, discards)), ""
    if mark.good_but_lost:
        twist = "Good move that lost"
    elif mark.bad_but_won:
        twist = "Bad move that won"
    return ShownMove(
        number=record.number,
        step=len(state.own_moves) + 1,
        cards=state.hand.cards,
        up=(state.up,),
        facing=position.name,
        played=words.move_name(move),
        best=words.move_name(mark.best),
        verdict=position.in_words(move, words, mark.basis, mark.best, mark.cost),
        cost=hundredths(mark.cost),
        hinted=mark.hinted,
        twist=twist,
    )
