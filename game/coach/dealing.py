"""Real hands for a cell of the chart, in any suits, against a dealer who has no blackjack."""

from collections import defaultdict
from itertools import combinations_with_replacement
from random import Random

from game.advice.solution_cache import kept_by_rules
from game.coach.drill_hand import DrillHand
from game.coach.syllabus import EVEN_MONEY, INSURANCE, Ranks, Topic, cell_of
from game.engine.cards import DECK, Card, value
from game.engine.hand import Hand, is_blackjack
from game.engine.moves import Move, decision_for, ends_by_itself, insurance_moves
from game.engine.rules import Rules
from game.solver import Solution
from game.solver.shoe import KINDS

MOST_CARDS = 4


def deal(rules: Rules, topic: Topic, random: Random, ranks: Ranks = ()) -> DrillHand:
    """One of the topic's hands, or these `ranks` of it."""
    shoe = random.sample(DECK, len(DECK)) * rules.decks

    def take(card: Card) -> Card:
        shoe.remove(card)
        return card

    ranks = ranks or random.choice(topic.hands)
    first, second, *drawn = (take(next(c for c in shoe if c[0] == rank)) for rank in ranks)
    first, second = random.sample((first, second), 2)
    up = take(next(card for card in shoe if value(card) == value(topic.up)))
    hole = next(card for card in shoe if not is_blackjack((up, card)))
    moves = [Move.HIT] * len(drawn)
    if topic.cell not in (INSURANCE, EVEN_MONEY) and insurance_moves(rules, Hand(()), up):
        moves.insert(0, Move.DECLINE)
    return DrillHand((first, up, second, hole, *drawn), tuple(moves))


def deal_longer(solution: Solution, topic: Topic, random: Random) -> DrillHand | None:
    """The same in three cards or more, if a player who follows the chart ever holds it so."""
    hands = _longer_hands(solution, topic.up).get(topic.cell)
    if not hands:
        return None
    ranks = random.choice(hands)
    courts = tuple(random.choice("TJQK") if rank == "T" else rank for rank in ranks)
    return deal(solution.rules, topic, random, courts)


@kept_by_rules(40)
def _longer_hands(solution: Solution, up: str) -> dict[str, list[Ranks]]:
    rules, by_cell = solution.rules, defaultdict(list)

    def playable(cards: Ranks) -> bool:
        in_shoe = (*cards, up).count(cards[-1]) <= 4 * rules.decks
        return in_shoe and not ends_by_itself(rules, Hand(cards))

    hands: list[Ranks] = list(filter(playable, combinations_with_replacement(KINDS, 2)))
    for _ in range(2, MOST_CARDS):
        hit = (h for h in hands if solution.chart_move(decision_for(rules, h, up)) is Move.HIT)
        drawn = ((*cards, rank) for cards in hit for rank in KINDS)
        hands = list({tuple(sorted(h)): h for h in drawn if playable(h)}.values())
        for cards in hands:
            by_cell[cell_of(solution, decision_for(rules, cards, up))].append(cards)
    return by_cell
