"""The rehearsal's cards. The player's first two and the up card are arranged, and then chance."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from game.coach.drill_hand import deal
from game.coach.syllabus import INSURANCE, Topic, syllabus
from game.display.words import COMPUTERS
from game.engine.boxes import Box, Boxes
from game.engine.cards import DECK, Card
from game.engine.hand import is_blackjack
from game.engine.moves import Move
from game.engine.round import box_places, hole_place
from game.solver import Solution

# The neighbours' bets, in minimums. With the player they make the usual table of five.
_BETS = (1, 2, 1, 1)
OWN_BOX = 2
FIRST, ADVISER = COMPUTERS[0], COMPUTERS[OWN_BOX - 1]

# Cells where the move is a plain mistake at every table, and is often urged.
BAD_ADVICE = {
    "hard:16:7:2": Move.STAND,
    "hard:15:8:2": Move.STAND,
    "hard:14:5:2": Move.HIT,
    "hard:13:6:2": Move.HIT,
    "pairs:T:6:2": Move.SPLIT,
}


def _plainly(tab: str, *moves: Move) -> Callable[[Topic], bool]:
    """Not against an ace, whose offer has a round of its own."""
    return lambda topic: topic.cell.startswith(tab) and topic.move in moves and topic.up != "A"


_ANY = "any"
_KINDS: dict[str, Callable[[Topic], bool]] = {
    "hit": _plainly("hard:1", Move.HIT),
    "stand": _plainly("hard:1", Move.STAND),
    "double": _plainly("hard", Move.DOUBLE),
    "split": _plainly("pairs", Move.SPLIT),
    "soft": _plainly("soft:1", Move.HIT, Move.STAND, Move.DOUBLE),
    "awkward": _plainly("hard:1", Move.HIT, Move.STAND, Move.SURRENDER),
    "advice": lambda topic: topic.cell in BAD_ADVICE,
    "insurance": lambda topic: topic.cell == INSURANCE,
}


class Deal(NamedTuple):
    shoe: list[Card]
    advice: Move | None = None


def kinds(seed: int) -> list[str]:
    """Two easy signals come first. The side bet's round is left to chance, as its odds are."""
    first, rest = ["hit", "stand"], [_ANY, *list(_KINDS)[2:]]
    random = Random(seed)
    return [*random.sample(first, len(first)), _ANY, *random.sample(rest, len(rest))]


def boxes(minimum: int, side_bet: int = 0) -> Boxes:
    seated = neighbours(minimum)
    return (*seated[:OWN_BOX], Box(minimum, pairs=side_bet), *seated[OWN_BOX:])


def neighbours(minimum: int) -> Boxes:
    return tuple(
        Box(times * minimum, computer=True, name=name, purse=100 * minimum)
        for times, name in zip(_BETS, COMPUTERS, strict=False)
    )


def shuffled_for(solution: Solution, kind: str, random: Random) -> Deal:
    rules = solution.rules
    shoe = list(DECK * rules.decks)
    random.shuffle(shoe)
    if kind == _ANY:
        return Deal(shoe)
    topics = [
        topic
        for topic in syllabus(solution).values()
        if _KINDS[kind](topic) and len(topic.hands[0]) == 2
    ]
    (topic,) = random.choices(topics, [each.matters + 1e-9 for each in topics])
    first, up, second, hole = deal(rules, topic, random).cards
    count = len(_BETS) + 1
    placed = dict(zip(box_places(count, OWN_BOX), (first, second), strict=True)) | {count: up}
    if kind != "insurance":  # A dealer's blackjack would take the decision away.
        placed[hole_place(count)] = hole
    for card in placed.values():
        shoe.remove(card)
    while True:
        order = random.sample(shoe, len(shoe))
        for place, card in sorted(placed.items()):
            order.insert(place, card)
        # The first seat has a move to make, so there is a turn to wait for.
        if not is_blackjack(tuple(order[place] for place in box_places(count, 0))):
            return Deal(order, BAD_ADVICE[topic.cell] if kind == "advice" else None)
