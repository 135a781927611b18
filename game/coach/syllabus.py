"""All there is to learn under one rule set: each cell of the chart, and how much it matters."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations_with_replacement

from game.advice.prospects import by_the_chart
from game.advice.solution_cache import MOST_COURSES, kept_by_rules
from game.engine.cards import is_ace, value
from game.engine.hand import Hand, Total, is_blackjack, total
from game.engine.moves import (
    Decision,
    Move,
    allowed,
    dealer_peeks,
    decision_for,
    ends_by_itself,
    insurance_moves,
    is_free,
)
from game.engine.rules import Rules
from game.solver import Solution
from game.solver.prizes import suitings
from game.solver.shoe import KINDS

Ranks = tuple[str, ...]

INSURANCE = "insurance"
EVEN_MONEY = "even_money"


@dataclass(slots=True)
class Topic:
    """One cell to learn. `arises` is how often it comes up in a round, and `matters` that times
    the cost of the usual error. `near_miss` is the same for the second-best move.

    A hand's cards have suits only where those matter. A `free` one has its half of the pair first,
    and a `doubled` one the double's card last.
    """

    cell: str
    up: str
    move: Move
    free: bool = False
    doubled: bool = False
    hands: list[Ranks] = field(default_factory=list)
    arises: float = 0.0
    matters: float = 0.0
    near_miss: float = 0.0


def cell_of(solution: Solution, decision: Decision) -> str:
    """A cell's name, as it is stored: "hard:16:T:2" ends with the chart's number of cards."""
    if place := solution.cell(decision):
        size, section, row, column = place
        return cell_name(section, row, column, size)
    return INSURANCE if Move.INSURE in decision.moves else EVEN_MONEY


def cell_name(section: str, row: str, column: str, size: int) -> str:
    return f"{section}:{row}:{column}:{size}"


@kept_by_rules(MOST_COURSES)
def syllabus(solution: Solution) -> dict[str, Topic]:
    """The topics by cell, the one that matters most first."""
    topics: dict[str, Topic] = {}
    for up in KINDS:
        for decision, chance in _decisions(solution, up):
            cell = cell_of(solution, decision)
            if not (topic := topics.get(cell)):
                move = by_the_chart(solution, decision)
                topic = topics[cell] = Topic(cell, up, move, decision.free, decision.doubled)
            values = solution.values(decision)
            *_, second, best = sorted(values.values())
            instinct = min(values[move] for move in _instincts(solution.rules, decision))
            topic.arises += chance
            topic.matters += chance * (best - instinct)
            topic.near_miss += chance * (best - second)
            if not topic.hands or len(decision.cards) == len(topic.hands[0]):
                topic.hands.append(decision.cards)
    return dict(sorted(topics.items(), key=lambda item: (-item[1].matters, -item[1].near_miss)))


def _instincts(rules: Rules, decision: Decision) -> Iterable[Move]:
    """What untaught players do: copy the dealer, or stand on 12 and up for fear of busting.

    Going by the second-best move alone would open with a score of hands like 20 against a ten,
    where an error costs a great deal and nobody makes one.
    """
    if decision.is_insurance:
        return decision.moves
    if decision.doubled:
        return [Move.STAND]
    held = total(decision.cards)
    draws = rules.dealer_draws(held), held.points < 12
    return (Move.HIT if draw else Move.STAND for draw in draws)


def _decisions(solution: Solution, up: str) -> Iterator[tuple[Decision, float]]:
    """What a player who follows the chart meets against this up card, and how often.

    Of the hands that come of a split, only free ones are counted.
    """
    rules = solution.rules
    blackjacks = sum(is_blackjack((up, rank)) for rank in rules.ranks) / len(rules.ranks)
    reaches_play = 1 - blackjacks if dealer_peeks(rules, up) else 1
    hands = {}
    for cards, chance in _deals(rules, up):
        if offer := insurance_moves(rules, Hand(cards), up):
            yield Decision(cards, up, offer), chance
        for suited, share in (suitings(rules, cards) or {cards: 1}).items():
            if not is_blackjack(cards):
                hands[decision_for(rules, suited, up)] = chance * reaches_play * share
    yield from _played_out(solution, hands)
    for pair, chance in hands.items() if rules.variant.free_stakes else ():
        splits = is_free(rules, pair.hand, Move.SPLIT) and solution.chart_move(pair) is Move.SPLIT
        if splits and not is_ace(pair.cards[0]):
            half = Decision(pair.cards[:1], up, (), from_split=True, hands=2, free=True)
            drawn = _draws(rules, half, Move.HIT)
            yield from _played_out(solution, {each: chance * share for each, share in drawn})


def _played_out(
    solution: Solution, hands: dict[Decision, float]
) -> Iterator[tuple[Decision, float]]:
    """These, and all that they grow into. Longer hands of one total are taken as one."""
    while hands:
        drawn: dict[Decision, float] = defaultdict(float)
        alike: dict[tuple[Total, bool], Decision] = {}
        for decision, chance in sorted(hands.items(), key=lambda item: -item[1]):
            yield decision, chance
            if (move := solution.chart_move(decision)) in (Move.HIT, Move.DOUBLE):
                for longer, share in _draws(solution.rules, decision, move):
                    kind = total(longer.cards), longer.doubled
                    drawn[alike.setdefault(kind, longer)] += chance * share
        hands = drawn


def _deals(rules: Rules, up: str) -> Iterator[tuple[Ranks, float]]:
    each, size = 4 * rules.decks, rules.shoe_size
    for first, second in combinations_with_replacement(rules.ranks, 2):
        ways = each * (each - 1) if first == second else 2 * each * each
        held = sum(value(rank) == value(up) for rank in (first, second))
        ups = each * _ranks_by_kind(rules.ranks)[up] - held
        yield (first, second), ways * ups / (size * (size - 1) * (size - 2))


def _draws(rules: Rules, held: Decision, move: Move | None) -> Iterator[tuple[Decision, float]]:
    """The decisions that the card of a hit or a double may bring, each with its chance."""
    for rank, ranks in _ranks_by_kind(rules.ranks).items():
        hand = Hand((*held.cards, rank), from_split=held.from_split, doubled=move is Move.DOUBLE)
        in_shoe = (*hand.cards, held.up).count(rank) <= 4 * rules.decks
        if in_shoe and not ends_by_itself(rules, hand):
            moves = allowed(rules, hand, held.hands, held.up)
            yield replace(held, cards=hand.cards, moves=moves), ranks / len(rules.ranks)


@cache
def _ranks_by_kind(ranks: str) -> Counter[str]:
    return Counter(KINDS[value(rank) - 1] for rank in ranks)
