"""Whether the cards left in the shoe can see a round out, however it is played."""

from collections.abc import Iterator
from functools import cache

from game.engine.cards import Card, value
from game.engine.errors import CardError
from game.engine.hand import Hand, is_blackjack, total
from game.engine.moves import Decision, Move, ends_by_itself, refusal
from game.engine.rules import Rules
from game.solver.dealer import TOTALS
from game.solver.hands import LIMIT
from game.solver.shoe import KINDS, SIZE, Ints, blackjack_hole, kind
from game.solver.split import most_hands

Left = tuple[int, ...]


def cards_out(decision: Decision) -> tuple[Card, ...]:
    """The cards that a decision itself shows to be out of the shoe."""
    other_half = decision.cards[:1] if decision.from_split else ()
    return (*decision.cards, decision.up, *other_half)


def too_few(left: Ints) -> CardError:
    count = {0: "none is", 1: "only 1 is"}.get(int(left[SIZE]), f"only {left[SIZE]} are")
    return CardError(f"Too few cards to finish the round: {count} left in the shoe.")


def check_hole(up: Card, left: Ints) -> None:
    """Refuse a shoe with no hole card in it, or none but those that make a blackjack."""
    if not left[SIZE]:
        raise too_few(left)
    hole = blackjack_hole(kind(up))
    if hole is not None and left[hole] == left[SIZE]:
        raise CardError("The dealer must have blackjack: every card left would make one.")


def check_dealer_can_finish(rules: Rules, up: Card, left: Ints) -> None:
    if _dealer_wants_more(rules, up, tuple(left[:SIZE].tolist())):
        raise too_few(left)


def check_round_can_finish(rules: Rules, decision: Decision, left: Ints) -> None:
    if _Search(rules, decision).runs_out(tuple(left[:SIZE].tolist())):
        raise too_few(left)


def _pips(left: Left) -> int:
    return sum(count * pips for pips, count in enumerate(left, start=1))


def _draws(left: Left) -> Iterator[tuple[Card, Left]]:
    for place in reversed(range(SIZE)):
        if left[place]:
            yield KINDS[place], (*left[:place], left[place] - 1, *left[place + 1 :])


def _dealer_wants_more(rules: Rules, up: Card, left: Left) -> bool:
    """Whether the dealer can draw all of these cards, in some order, and still need one."""

    @cache
    def wants_more(cards: tuple[Card, ...], left: Left) -> bool:
        if not rules.dealer_draws(total(cards)):
            return False
        draws = _draws(left)
        return not any(left) or any(wants_more(tuple(sorted((*cards, c))), r) for c, r in draws)

    return value(up) + _pips(left) < LIMIT and wants_more((up,), left)


class _Search:
    """Looks for a line of play that uses up the shoe and still wants a card.

    The hole card is taken last here, with the dealer's others: only the sets of cards matter.
    A line is dropped as soon as the cards left are more than its hands and the dealer can take.
    """

    def __init__(self, rules: Rules, decision: Decision) -> None:
        self.rules, self.decision = rules, decision
        self.half = KINDS[kind(decision.cards[0])]
        self.tried: set[object] = set()

    def runs_out(self, left: Left) -> bool:
        decision = self.decision
        if self._stands(left, 0, 0, True):
            return True
        if Move.HIT in decision.moves and self._draws(decision.cards, left, 0, 0, False):
            return True
        resplits = most_hands(self.rules, self.half) - decision.hands - 1
        return Move.SPLIT in decision.moves and self._draws((self.half,), left, 1, resplits, False)

    def _draws(
        self, cards: tuple[Card, ...], left: Left, waiting: int, resplits: int, standing: bool
    ) -> bool:
        """The hand takes a card. `waiting` halves follow it; `standing` tells of those before."""
        if sum(left) < 2:
            return self._has_hole(left)
        if not self._could_take(cards, left, waiting, resplits, standing):
            return False
        state = total(cards), len(cards) if self.rules.charlie else len(cards) == 1
        if (key := (state, left, waiting, resplits, standing)) in self.tried:
            return False
        self.tried.add(key)
        for card, rest in _draws(left):
            hand = Hand((*cards, card), from_split=len(cards) == 1)
            resplit = resplits and hand.cards == (self.half, self.half)
            if resplit and self._draws(cards, rest, waiting + 1, resplits - 1, standing):
                return True
            over = ends_by_itself(self.rules, hand) or refusal(self.rules, hand, 1, Move.HIT)
            if not over and self._draws(hand.cards, rest, waiting, resplits, standing):
                return True
            stands = not hand.total.bust and not self.rules.is_charlie(len(hand.cards))
            if self._stands(rest, waiting, resplits, standing or stands):
                return True
        return False

    def _stands(self, left: Left, waiting: int, resplits: int, standing: bool) -> bool:
        """A hand is over: on to the next one, or to the dealer."""
        if waiting:
            return self._draws((self.half,), left, waiting - 1, resplits, standing)
        return standing and any(left) and _dealer_wants_more(self.rules, self.decision.up, left)

    def _has_hole(self, left: Left) -> bool:
        """Whether one of these can be the hole card of a round that is played."""
        holes = (card for card, _ in _draws(left))
        return any(not (self.rules.peek and is_blackjack((self.decision.up, c))) for c in holes)

    def _could_take(
        self, cards: tuple[Card, ...], left: Left, waiting: int, resplits: int, standing: bool
    ) -> bool:
        """False only if the round cannot use up these cards and want another."""
        up, half = value(self.decision.up), value(self.half)
        resplits = min(resplits, left[kind(self.half)]) if waiting or len(cards) == 1 else 0
        largest = max(pips for pips, count in enumerate(left, start=1) if count)
        # Hands at their fullest have bust, but the dealer draws only if one has not.
        fullest = LIMIT - 1 + largest
        hands = (1 + waiting + resplits) * fullest - sum(map(value, cards)) - waiting * half
        dealer = TOTALS[0] - 1 - up - (0 if standing else largest - 1)
        return _pips(left) <= hands + max(dealer, 0)
