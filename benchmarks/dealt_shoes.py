"""Thousands of shoes dealt to the cut side by side, to a player who follows every index.

It takes its moves from `Indices.move` and none of the solver's figures. It knows no Charlie rule,
and pairs tens by value.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from game.engine.cards import DECK, hi_lo, value
from game.engine.hand import Hand
from game.engine.moves import PLAYS, Decision, allowed, ends_by_itself
from game.solver import Solution
from game.solver.indices import Indices, nearest
from game.solver.shoe import KINDS, Flags, Floats, Ints

STAND, HIT, DOUBLE, SPLIT, SURRENDER, _ = range(len(PLAYS))

_TAGS = np.array([0, *(hi_lo([rank]) for rank in KINDS)])
# A hand's place in the table of moves: as dealt, after a split, the same with no more splits.
_DEALT, _SPLIT, _LAST_SPLIT = range(3)


class Player:
    """Moves by situation, first card, second card, up card and count; and for larger hands."""

    def __init__(self, solution: Solution, indices: Indices) -> None:
        self.rules, self.indices = solution.rules, indices
        rules, counts = self.rules, range(-7, 8)
        self.two = np.zeros((3, 11, 11, 11, len(counts)), dtype=np.int64)
        self.more = np.zeros((2, 32, 11, len(counts)), dtype=np.int64)

        def moves(hand: Hand, hands: int) -> list[list[int]]:
            offered = allowed(rules, hand, hands)
            asked = (Decision(hand.cards, up, offered, hand.from_split, hands) for up in KINDS)
            return [[PLAYS.index(indices.move(solution, d, c)) for c in counts] for d in asked]

        for (place, hands), cards in product(enumerate((1, 2, 4)), product(KINDS, KINDS)):
            hand = Hand(cards, from_split=hands > 1)
            if not ends_by_itself(rules, hand):
                self.two[place, value(cards[0]), value(cards[1]), 1:] = moves(hand, hands)
        for hand in {h.total: h for h in map(Hand, product(KINDS, repeat=3))}.values():
            if not ends_by_itself(rules, hand):
                self.more[int(hand.total.soft), hand.total.points, 1:] = moves(hand, 1)


class Shoes:
    def __init__(
        self, player: Player, shoes: int, rng: np.random.Generator, dealt: int | None = None
    ) -> None:
        self.player, self.rules = player, player.rules
        pack = np.array([value(card) for card in DECK] * self.rules.decks, dtype=np.int8)
        self.size = len(pack)
        self.cut = self.rules.shuffle_at if dealt is None else self.size * (100 - dealt) // 100
        self.cards = rng.permuted(np.tile(pack, (shoes, 1)), axis=1)
        self.dealt, self.running = np.zeros((2, shoes), dtype=np.int64)

    def rounds(self) -> Iterator[tuple[Ints, Ints, Floats]]:
        """Round by round: the shoes not yet at the cut, their true counts, and the results."""
        while len(live := np.flatnonzero(self.size - self.dealt > self.cut)):
            yield live, self._count(live, hidden=0), self._round(live)

    def _count(self, shoes: Ints, hidden: int = 1) -> Ints:
        unseen = np.maximum(self.size - self.dealt[shoes] + hidden, 1)
        return self.running[shoes] * len(DECK) // unseen

    def _draw(self, shoes: Ints, seen: bool = True) -> Ints:
        # A shoe that runs dry goes on with its discards.
        cards = self.cards[shoes, self.dealt[shoes] % self.size].astype(np.int64)
        self.dealt[shoes] += 1
        self.running[shoes] += _TAGS[cards] * seen
        return cards

    def _round(self, shoes: Ints) -> Floats:
        rules, indices = self.rules, self.player.indices
        first, up, second, hole = (self._draw(shoes, seen=card < 3) for card in range(4))
        ours, theirs = first * second == 10, up * hole == 10
        ours, theirs = ours & (first + second == 11), theirs & (up + hole == 11)
        count = self._count(shoes)

        def takes(turn: float | None) -> Flags:
            return (up == 1) & (count >= (np.inf if turn is None else nearest(turn)))

        insured = takes(indices.insurance) & ~(ours & rules.even_money)
        results = insured * (1.5 * theirs - 0.5) - (theirs & ~ours) * rules.peek
        results += ours * np.where(takes(indices.even_money), 1, float(rules.payout) * ~theirs)
        on = np.flatnonzero(~ours & ~(theirs & rules.peek))
        totals, bets = self._hands(shoes[on], first[on], second[on], up[on])
        standing = (totals > 0) & (totals <= 21)
        dealer = self._dealer(shoes[on], up[on], hole[on], standing.any(axis=0))
        dealer = np.where(theirs[on], 22, np.where(dealer > 21, 0, dealer))
        results[on] += (bets * np.where(standing, np.sign(totals - dealer), -1)).sum(axis=0)
        self.running[shoes] += _TAGS[hole]
        return np.asarray(results)

    def _hands(self, shoes: Ints, first: Ints, second: Ints, up: Ints) -> tuple[Ints, Floats]:
        """By hand and shoe: its total, which is 0 for a surrender, and its bet."""
        most, hands = self.rules.hands, np.ones(len(shoes), dtype=np.int64)
        totals, bets = np.zeros((most, len(shoes)), dtype=np.int64), np.zeros((most, len(shoes)))
        for hand in range(most):
            at = np.flatnonzero(hands > hand)
            if hand:
                second[at] = self._draw(shoes[at])
            moves, asking = np.zeros(len(shoes), dtype=np.int64), at
            while len(asking):
                split = np.where(hands[asking] < most, _SPLIT, _LAST_SPLIT)
                place = np.where(hands[asking] > 1, split, _DEALT)
                where = place, first[asking], second[asking], up[asking]
                moves[asking] = self.player.two[*where, self._column(shoes[asking])]
                asking = asking[moves[asking] == SPLIT]
                hands[asking] += 1
                second[asking] = self._draw(shoes[asking])
            totals[hand, at] = self._play_on(shoes[at], first[at], second[at], up[at], moves[at])
            bets[hand, at] = np.array([1, 1, 2, 0, 1 / 2])[moves[at]]
        return totals, bets

    def _column(self, shoes: Ints) -> Ints:
        return np.clip(self._count(shoes), -7, 7) + 7

    def _play_on(self, shoes: Ints, first: Ints, second: Ints, up: Ints, moves: Ints) -> Ints:
        pips, ace = first + second, (first == 1) | (second == 1)
        at = np.flatnonzero((moves == HIT) | (moves == DOUBLE))
        while len(at):
            card = self._draw(shoes[at])
            pips[at] += card
            ace[at] |= card == 1
            soft = 1 * (ace[at] & (pips[at] <= 11))
            move = self.player.more[soft, pips[at] + 10 * soft, up[at], self._column(shoes[at])]
            at = at[(move == HIT) & (moves[at] == HIT)]
        return np.where(moves == SURRENDER, 0, pips + 10 * (ace & (pips <= 11)))

    def _dealer(self, shoes: Ints, up: Ints, hole: Ints, plays: Flags) -> Ints:
        pips, ace, at = up + hole, (up == 1) | (hole == 1), np.flatnonzero(plays)
        while len(at):
            soft = ace[at] & (pips[at] <= 11)
            at = at[pips[at] + 10 * soft < 17 + (soft & (self.rules.soft17 == "hit"))]
            card = self._draw(shoes[at])
            pips[at] += card
            ace[at] |= card == 1
        return np.asarray(pips + 10 * (ace & (pips <= 11)))
