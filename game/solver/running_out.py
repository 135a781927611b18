"""Whether some line of play, in some order of the cards, uses up the shoe and wants a card more.

The hole card is taken last here, with the dealer's others: only the sets of cards matter.
"""

from collections.abc import Iterator
from typing import NamedTuple

from game.engine.cards import Card, value
from game.engine.hand import Hand, is_blackjack, total
from game.engine.moves import Decision, Move, ends_by_itself, refusal
from game.engine.rules import Rules
from game.solver.hands import LIMIT
from game.solver.shoe import KINDS, SIZE, Ints, kind
from game.solver.split import most_hands

# The values of some cards, an ace as 1, smallest first.
Pips = tuple[int, ...]

# No split hand takes more, bust included, and nor does a dealer.
_MOST_PIPS = LIMIT + 9


def dealer_can_run_out(rules: Rules, up: Card, left: Ints) -> bool:
    pips = _listed(left, _MOST_PIPS)
    return pips is not None and pips in _unfinished(rules, up, pips)


def round_can_run_out(rules: Rules, decision: Decision, left: Ints) -> bool:
    hands = rules.hands if Move.SPLIT in decision.moves else 1
    pips = _listed(left, _MOST_PIPS * (hands + 1))
    return pips is not None and _Search(rules, decision, pips).runs_out()


def _listed(left: Ints, most: int) -> Pips | None:
    """None if the cards add up to more than `most`."""
    counts = list(enumerate(left[:SIZE].tolist(), start=1))
    if sum(pips * count for pips, count in counts) > most:
        return None
    return tuple(pips for pips, count in counts for _ in range(count))


def _draws(left: Pips) -> Iterator[tuple[int, Pips]]:
    for card in sorted(set(left), reverse=True):
        place = left.index(card)
        yield card, left[:place] + left[place + 1 :]


def _unfinished(rules: Rules, up: Card, left: Pips) -> set[Pips]:
    """Each set of these cards that the dealer can draw, in some order, and still need another."""
    found: set[Pips] = set()
    open_sets: dict[Pips, Pips] = {(): left}
    while open_sets:
        drawn, rest = open_sets.popitem()
        if drawn not in found and rules.dealer_draws(total((up, *(KINDS[p - 1] for p in drawn)))):
            found.add(drawn)
            open_sets.update((tuple(sorted((*drawn, card))), less) for card, less in _draws(rest))
    return found


class _Others(NamedTuple):
    """The table, beside the hand in play."""

    waiting: int
    resplits: int
    standing: bool


class _Step(NamedTuple):
    """A hand that has just taken a card."""

    cards: tuple[Card, ...]
    may_hit: bool
    may_stand: bool


class _Search:
    """Drops a line as soon as the cards left are more than the hands and the dealer can take."""

    def __init__(self, rules: Rules, decision: Decision, left: Pips) -> None:
        self.rules, self.decision, self.left = rules, decision, left
        self.half = (KINDS[kind(decision.cards[0])],)
        self.unfinished = _unfinished(rules, decision.up, left) - {()}
        self.dealer_room = max(map(sum, self.unfinished), default=0)
        self.tried: set[tuple[tuple[Card, ...], Pips, _Others]] = set()
        self.steps: dict[tuple[tuple[Card, ...], int], _Step] = {}
        self.alike: dict[object, tuple[Card, ...]] = {}

    def runs_out(self) -> bool:
        decision, left = self.decision, self.left
        if left in self.unfinished:
            return True
        if Move.HIT in decision.moves and self._takes(decision.cards, left, _Others(0, 0, False)):
            return True
        resplits = most_hands(self.rules, self.half[0]) - decision.hands - 1
        split = _Others(1, resplits, False)
        return Move.SPLIT in decision.moves and self._takes(self.half, left, split)

    def _takes(self, cards: tuple[Card, ...], left: Pips, others: _Others) -> bool:
        """Whether the round can run out, once this hand has asked for a card."""
        if len(left) == 1:
            hole = KINDS[left[0] - 1]
            return not (self.rules.peek and is_blackjack((self.decision.up, hole)))
        if (cards, left, others) in self.tried:
            return False
        self.tried.add((cards, left, others))
        if not self._has_room(cards, left, others):
            return False
        waiting, resplits, standing = others
        for card, rest in _draws(left):
            paired = resplits and cards == (KINDS[card - 1],)
            if paired and self._takes(cards, rest, _Others(waiting + 1, resplits - 1, standing)):
                return True
            grown, may_hit, may_stand = self._step(cards, card)
            if may_hit and self._takes(grown, rest, others):
                return True
            stands = standing or may_stand
            if not waiting and stands and rest in self.unfinished:
                return True
            if waiting and self._takes(self.half, rest, _Others(waiting - 1, resplits, stands)):
                return True
        return False

    def _step(self, cards: tuple[Card, ...], card: int) -> _Step:
        if (cards, card) not in self.steps:
            rules, hand = self.rules, Hand((*cards, KINDS[card - 1]), from_split=len(cards) == 1)
            # One hand stands in for all that play alike.
            likeness = hand.total, rules.charlie and len(hand.cards)
            self.steps[cards, card] = _Step(
                self.alike.setdefault(likeness, hand.cards),
                not (ends_by_itself(rules, hand) or refusal(rules, hand, 1, Move.HIT)),
                not (hand.total.bust or rules.is_charlie(len(hand.cards))),
            )
        return self.steps[cards, card]

    def _has_room(self, cards: tuple[Card, ...], left: Pips, others: _Others) -> bool:
        """False only if the round cannot use up these cards and want another."""
        half, (waiting, resplits, standing) = value(self.half[0]), others
        hands = 1 + waiting
        if waiting or len(cards) == 1:
            hands += min(resplits, left.count(half))
        # What the hands can take while they may still draw; each can then take one card more.
        room = hands * (LIMIT - 1) - sum(map(value, cards)) - waiting * half
        places = hands * (self.rules.charlie or LIMIT) - len(cards) - waiting
        if len(left) <= places and sum(left[:-hands]) <= room:
            return True
        # The dealer draws only if some hand stands: it has not bust and is no Charlie.
        if not standing:
            hands, room, places = hands - 1, room + 1, places - 1
        fits = sum(left[: max(len(left) - hands, 0)]) <= room + self.dealer_room
        return fits and sum(left[: max(len(left) - places, 1)]) <= self.dealer_room
