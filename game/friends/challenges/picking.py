"""The shoes of a challenge. Hands are picked by the cards face up, never by how they would end."""

from collections.abc import Sequence
from random import Random

from game.advice.solution_cache import kept_by_rules
from game.coach.course.lessons import borders
from game.coach.drill_hand import deal
from game.coach.syllabus import Topic, syllabus
from game.engine.cards import DECK, Card
from game.engine.hand import is_blackjack
from game.engine.moves import Move, decision_for
from game.engine.round import hole_place
from game.engine.rules import Rules
from game.friends.challenges.models import Hands
from game.solver import Solution

Shoe = tuple[Card, ...]

# Picked hands take their kinds from this in turn.
MIXTURE = (Hands.HARD, Hands.SOFT, Hands.PAIRS, Hands.HARD, Hands.HARD, Hands.PAIRS, Hands.SOFT)
# Two moves closer than this, in bets, make a toss-up and no test of skill.
CLOSEST = 0.003
AT_A_BOUNDARY = 3


def shoes(solution: Solution, hands: Hands, length: int, random: Random) -> list[Shoe]:
    rules = solution.rules
    if hands is Hands.ANY:
        return [_shuffled(DECK * rules.decks, random) for _ in range(length)]
    kinds = [MIXTURE[n % len(MIXTURE)] if hands is Hands.PICKED else hands for n in range(length)]
    random.shuffle(kinds)
    picked: list[Topic] = []
    for place, kind in enumerate(kinds):
        left = [topic for topic in _easiest_first(solution, kind) if topic not in picked]
        start = len(left) * place // length
        band = left[start : start + max(len(left) // length, 1) + 2]
        weights = [AT_A_BOUNDARY if borders(solution, topic) else 1 for topic in band]
        picked += random.choices(band, weights)
    dealt = [_shoe_for(rules, topic, random) for topic in picked]
    return sorted(dealt, key=lambda shoe: -_margin(solution, (shoe[0], shoe[2]), shoe[1]))


@kept_by_rules(32)
def _easiest_first(solution: Solution, kind: Hands) -> list[Topic]:
    """The wider the gap between its two best moves, the easier a cell is."""
    margins = {
        cell: min(_margin(solution, hand, topic.up) for hand in topic.hands)
        for cell, topic in syllabus(solution).items()
        if cell.startswith(f"{kind}:") and len(topic.hands[0]) == 2 and _is_a_decision(topic)
    }
    cells = sorted((cell for cell in margins if margins[cell] > CLOSEST), key=margins.__getitem__)
    return [syllabus(solution)[cell] for cell in reversed(cells)]


def _is_a_decision(topic: Topic) -> bool:
    """Nobody wonders whether to hit 7, or to stand on 20."""
    tab, row, *_ = topic.cell.split(":")
    if tab == "pairs":
        return row != "T"
    if tab == "soft":
        return int(row) < 20
    return topic.move not in (Move.HIT, Move.STAND) or 9 <= int(row) <= 16


def _margin(solution: Solution, hand: tuple[Card, ...], up: Card) -> float:
    *_, second, best = sorted(solution.values(decision_for(solution.rules, hand, up)).values())
    return best - second


def _shoe_for(rules: Rules, topic: Topic, random: Random) -> Shoe:
    face_up, rest = deal(rules, topic, random).cards[: hole_place()], list(DECK * rules.decks)
    for card in face_up:
        rest.remove(card)
    while is_blackjack((face_up[1], (hidden := _shuffled(rest, random))[0])):
        continue
    return face_up + hidden


def _shuffled(cards: Sequence[Card], random: Random) -> Shoe:
    return tuple(random.sample(cards, len(cards)))
