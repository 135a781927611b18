"""A review's rounds and mistakes, each move with its grade, a page at a time."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from game.coach.grading import Basis
from game.coach.sittings import Stretch
from game.coach.totals import Mark
from game.coach.wording import facing, figure
from game.engine.amounts import written
from game.engine.cards import Card
from game.engine.games import Kind
from game.engine.moves import Move
from game.engine.round import Round
from game.felt import story, words
from game.felt.paging import Paging, paging

ROUNDS_A_PAGE = 20
MISTAKES_A_PAGE = 6

_Item = TypeVar("_Item")

_GRADES = {
    Basis.BEST: "Best",
    Basis.CHART: "By the chart",
    Basis.COUNT: "By the count",
    Basis.MISTAKE: "Mistake",
}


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
    right: bool
    grade: str
    cost: str
    hinted: bool
    twist: str


class ShownRound(NamedTuple):
    number: int
    bet: str
    net: str
    result: str
    hands: list[tuple[Card, ...]]
    dealer: tuple[Card, ...]
    moves: list[ShownMove]


@dataclass(frozen=True, slots=True)
class Page(Generic[_Item]):
    items: list[_Item]
    paging: Paging


def rounds_page(stretch: Stretch, wanted: int) -> Page[ShownRound]:
    page = paging(stretch.totals.rounds, ROUNDS_A_PAGE, max(wanted, 1))
    numbers = range(stretch.first.number, stretch.last.number + 1)[page.items]
    return Page(list(_rounds(stretch, numbers).values()), page)


def mistakes_page(stretch: Stretch, wanted: int) -> Page[ShownMove]:
    page = paging(stretch.totals.mistakes, MISTAKES_A_PAGE, max(wanted, 1))
    mistakes = stretch.game.mistakes.filter(number__range=stretch.numbers)
    costliest = mistakes.order_by("-cost", "number", "step").values_list("number", "step")
    places = list(costliest[page.items])
    rounds = _rounds(stretch, {place for place, _ in places})
    shown = [rounds[place].moves[step] for place, step in places if place in rounds]
    return Page(shown, page)


def _rounds(stretch: Stretch, numbers: Iterable[int]) -> dict[int, ShownRound]:
    game, kind = stretch.game, stretch.kind
    marks = dict(game.graded.filter(number__in=numbers).values_list("number", "marks"))
    shown = {}
    for record in game.rounds.filter(number__in=marks).order_by("number"):
        *states, end = record.steps()
        end = end.forfeit() if record.forfeited else end
        moves = zip(states, end.moves, map(Mark.restored, marks[record.number]), strict=True)
        shown[record.number] = ShownRound(
            record.number,
            written(record.bet),
            words.signed(record.net),
            story.message(end, kind),
            [hand.cards for hand in end.hands],
            end.dealer_shown,
            [_move(record.number, *move, kind) for move in moves],
        )
    return shown


def _move(number: int, state: Round, move: Move, mark: Mark, kind: Kind) -> ShownMove:
    twist = "Good move that lost" if mark.good_but_lost else "Bad move that won" * mark.bad_but_won
    return ShownMove(
        number=number,
        step=len(state.moves) + 1,
        cards=state.hand.cards,
        up=(state.up,),
        facing=facing(state.decision),
        played=words.move_name(move, kind),
        best=words.move_name(mark.best, kind),
        right=mark.right,
        grade=_GRADES[mark.basis],
        cost=figure(mark.cost),
        hinted=mark.hinted,
        twist=twist,
    )
