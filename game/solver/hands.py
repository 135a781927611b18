"""Every set of cards that has not bust, numbered, and which card leads from which to which."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from game.engine.cards import Card, value
from game.engine.hand import Hand, total
from game.engine.moves import ends_by_itself
from game.engine.rules import Rules
from game.solver.shoe import KINDS, SIZE, Flags, Floats, Ints, kind, tally

LIMIT = 21

# A code packs a hand's tally into one number, so the codes of cards add up to that of the hand.
CODE_BITS = 5 * SIZE
_CARD_CODES = [1 << 5 * place for place in range(SIZE)]


def code(cards: Iterable[Card]) -> int:
    return sum([_CARD_CODES[kind(card)] for card in cards])


@dataclass(frozen=True, slots=True)
class Hands:
    """The hands run in order of their pips: what they count with every ace as 1.

    So the cards that a hand can still draw, up to so many pips, are the start of the same list.
    """

    cards: tuple[tuple[Card, ...], ...]
    tallies: Ints
    codes: Ints
    points: Ints
    # The hands of n pips are numbered from starts[n] up to starts[n + 1].
    starts: tuple[int, ...]
    # By kind and hand: the hand with one more card of that kind, unless that busts it.
    drawn: Ints
    _by_code: Ints

    def numbers(self, codes: Ints) -> Ints:
        return self._by_code[np.searchsorted(self.codes, codes, sorter=self._by_code)]

    def levels(self, room: int) -> list[tuple[slice, Ints]]:
        """For each count of pips below `room`: its hands, and what they can draw to within it."""
        spans = map(slice, self.starts[:room], self.starts[1:])
        return [(span, self.drawn[: room - pips, span]) for pips, span in enumerate(spans)]

    def spread(self, orders: Floats, draws: Flags | Floats, room: int) -> None:
        """Add to each hand's `orders` those of every hand that `draws` a card to become it."""
        for span, children in self.levels(room):
            orders[children] += orders[span] * draws[span]


@cache
def all_hands() -> Hands:
    levels = [list(_adding_up_to(pips, KINDS)) for pips in range(LIMIT + 1)]
    cards = tuple(hand for level in levels for hand in level)
    packed = [code(hand) for hand in cards]
    numbers = {hand: number for number, hand in enumerate(packed)}
    return Hands(
        cards=cards,
        tallies=np.array([tally(hand) for hand in cards]),
        codes=np.array(packed),
        points=np.array([total(hand).points for hand in cards]),
        starts=tuple(np.cumsum([0, *map(len, levels)]).tolist()),
        drawn=np.array([[numbers.get(hand + card, -1) for hand in packed] for card in _CARD_CODES]),
        _by_code=np.argsort(packed),
    )


def endings(rules: Rules) -> Flags:
    """For each hand: whether it ends by itself."""
    return _endings(rules.charlie)


@cache
def _endings(charlie: int | None) -> Flags:
    rules = Rules(charlie=charlie)
    return np.array([ends_by_itself(rules, Hand(hand)) for hand in all_hands().cards])


def _adding_up_to(pips: int, ranks: str) -> Iterator[tuple[Card, ...]]:
    if pips == 0:
        yield ()
    for place, rank in enumerate(ranks[:pips]):
        for rest in _adding_up_to(pips - value(rank), ranks[: place + 1]):
            yield (rank, *rest)
