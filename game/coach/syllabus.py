"""All there is to learn under one rule set: each cell of the chart, and how much it matters."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import combinations_with_replacement

from game.advice.prospects import by_the_chart
from game.advice.solution_cache import MOST_COURSES, kept_by_rules
from game.engine.cards import RANKS, value
from game.engine.hand import Hand, is_blackjack, total
from game.engine.moves import (
    Decision,
    Move,
    dealer_peeks,
    decision_for,
    ends_by_itself,
    insurance_moves,
)
from game.engine.rules import Rules
from game.solver import Solution
from game.solver.shoe import KINDS

Ranks = tuple[str, ...]

INSURANCE = "insurance"
EVEN_MONEY = "even_money"

_DRAWS = Counter(KINDS[value(rank) - 1] for rank in RANKS)


@dataclass(slots=True)
class Topic:
    """One cell to learn. `arises` is how often it comes up in a round, and `matters` that times
    the cost of the usual error. `near_miss` is the same for the second-best move."""

    cell: str
    up: str
    move: Move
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
            topic = topics.setdefault(cell, Topic(cell, up, by_the_chart(solution, decision)))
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
    held = total(decision.cards)
    draws = rules.dealer_draws(held), held.points < 12
    return (Move.HIT if draw else Move.STAND for draw in draws)


def _decisions(solution: Solution, up: str) -> Iterator[tuple[Decision, float]]:
    """What a player who follows the chart meets against this up card, and how often.

    Hands that come of a split are left out, and longer hands of one total are taken as one.
    """
    rules = solution.rules
    blackjacks = sum(is_blackjack((up, rank)) for rank in RANKS) / len(RANKS)
    reaches_play = 1 - blackjacks if dealer_peeks(rules, up) else 1
    hands = {}
    for cards, chance in _deals(rules, up):
        if offer := insurance_moves(rules, Hand(cards), up):
            yield Decision(cards, up, offer), chance
        if not is_blackjack(cards):
            hands[cards] = chance * reaches_play
    while hands:
        drawn: dict[Ranks, float] = defaultdict(float)
        of_total: dict[tuple[int, bool], Ranks] = {}
        for cards, chance in sorted(hands.items(), key=lambda item: -item[1]):
            yield (decision := decision_for(rules, cards, up)), chance
            if solution.chart_move(decision) is Move.HIT:
                for longer, share in _draws(rules, cards, up):
                    drawn[of_total.setdefault(total(longer), longer)] += chance * share
        hands = drawn


def _deals(rules: Rules, up: str) -> Iterator[tuple[Ranks, float]]:
    each, size = 4 * rules.decks, rules.shoe_size
    for first, second in combinations_with_replacement(RANKS, 2):
        ways = each * (each - 1) if first == second else 2 * each * each
        ups = each * _DRAWS[up] - sum(value(rank) == value(up) for rank in (first, second))
        yield (first, second), ways * ups / (size * (size - 1) * (size - 2))


def _draws(rules: Rules, cards: Ranks, up: str) -> Iterator[tuple[Ranks, float]]:
    for rank, ranks in _DRAWS.items():
        longer = (*cards, rank)
        in_shoe = (*longer, up).count(rank) <= 4 * rules.decks
        if in_shoe and not ends_by_itself(rules, Hand(longer)):
            yield longer, ranks / len(RANKS)
