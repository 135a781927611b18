"""What a split is worth, resplits included.

Every hand of a split follows one fixed play, so the order of the hands makes no difference, and
each can be valued as if it came first. Let X[a] be the chance that a more pair cards come out,
times the result of one hand without them, and Y[a] the part of X[a] where that hand's second card
is a pair card. Summing over the ways that the second cards can fall gives `_WEIGHTS`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from game.engine.hand import Hand
from game.engine.moves import Move, refusal
from game.engine.rules import Rules
from game.solver.hands import all_hands
from game.solver.shoe import ONE_CARD, Flags, Floats, Ints, Shoe, kind
from game.solver.tree import Play, Tree, finished, per_chance

# By the most hands that a pair may become: the weights of X[0], X[1]… and of Y[0], Y[1]…
_WEIGHTS = {
    2: ((2,), (0,)),
    3: ((2, 4, -2), (-2, 1, 0)),
    4: ((2, 4, 8, -12, 4), (-2, -4, 6, -2, 0)),
}


@dataclass(frozen=True, slots=True)
class Split:
    """The terms of one pair's split, by further pair cards out and up card."""

    most_hands: int
    chance: Floats
    x: Floats
    y: Floats

    def value(self, hands: int = 1) -> Floats:
        """By up card: splitting this pair, with so many hands on the table."""
        return np.maximum(self.splitting_to(2, hands), self.splitting_to(self.most_hands, hands))

    def splitting_to(self, most: int, hands: int = 1) -> Floats:
        """By up card: splitting once, and again whenever the table has fewer than `most` hands."""
        # A pair that itself came from a split has one more pair card out from the start.
        gone = int(hands > 1)
        x, y = _WEIGHTS[max(most - hands + 1, 2)]
        terms = slice(gone, gone + len(x))
        return per_chance(np.dot(x, self.x[terms]) + np.dot(y, self.y[terms]), self.chance[gone])


@dataclass(frozen=True, slots=True)
class Paths:
    """Where a fixed play leads. The arrays run by row, start and up card.

    They count the orders of cards that end on a row: `single` with one bet, `double` with two.
    `drawing` counts those that take another card there, and `doubling` those that double for it.
    """

    single: Floats
    double: Floats
    drawing: Floats
    doubling: Floats


def follow(play: Play, starts: Floats) -> Paths:
    """Play on by the best of stand, hit and double, from so many orders of each row."""
    return follow_choices(play.tree, play.choices(), starts)


def follow_choices(tree: Tree, choices: tuple[Flags, Flags], starts: Floats) -> Paths:
    """The same, told by row and up card whether to hit and whether to double."""
    hits, doubles = (flags[:, None] for flags in choices)
    orders = starts.copy()
    all_hands().spread(orders, hits, tree.room)
    doubling, double = orders * doubles, np.zeros_like(orders)
    for row in np.flatnonzero(doubles.any(axis=(1, 2))):
        double[tree.children(row)] += doubling[row]
    drawing = orders * (hits | doubles)
    return Paths(orders - drawing, double, drawing, doubling)


def most_hands(rules: Rules, half: str) -> int:
    """How many hands a pair of these may become."""
    pair = Hand((half, half), from_split=True)
    return 2 if refusal(rules, pair, 2, Move.SPLIT) else rules.hands


def splits(rules: Rules, shoe: Shoe, halves: Sequence[Play], ups: tuple[int, ...]) -> list[Split]:
    """The split of each pair, given the best play from one half of it."""
    pending = [_Terms(rules, play) for play in halves]
    batches = [batch for terms in pending for batch in terms.batches]
    returns = iter(finished(rules, shoe, batches, ups) if batches else ())
    return [terms.split(shoe, [next(returns) for _ in terms.batches], ups) for terms in pending]


class _Terms:
    """One pair's X and Y, short of the returns with further pair cards out."""

    def __init__(self, rules: Rules, play: Play) -> None:
        tree = play.tree
        self.rules, self.play = rules, play
        self.most_hands = most_hands(rules, tree.root[0])
        pair_card = kind(tree.root[0])
        self.more: Ints = (
            np.arange(len(_WEIGHTS[self.most_hands][0]))[:, None] * ONE_CARD[pair_card]
        )

        # The two starts: the half alone for X, and the half with a pair card on it for Y.
        starts = np.zeros((len(tree.hands), 2, play.best.shape[1]))
        starts[0, 0] = starts[all_hands().drawn[pair_card, 0], 1] = 1
        paths = follow(play, starts)
        paid = (paths.single + 2 * paths.double) * (play.chance > 0)[:, None]
        staked = starts + paths.doubling
        self.ends = np.flatnonzero(paid[:, 0].any(axis=1))
        self.bets = np.flatnonzero(staked.any(axis=(1, 2)))
        self.paid, self.staked = paid[self.ends], staked[self.bets]
        self.batches = [(tree, self.ends, tree.out[self.ends] + more) for more in self.more[1:]]

    def split(self, shoe: Shoe, further: list[Floats], ups: tuple[int, ...]) -> Split:
        returns = np.stack([self.play.stand[self.ends], *further])
        out = self.play.tree.out[self.bets] + self.more[:, None]
        chances = shoe.in_play(self.rules, np.concatenate(out), ups).reshape(len(out), -1, len(ups))
        x, y = np.einsum("rsu,aru->sau", self.paid, returns) - np.einsum(
            "rsu,aru->sau", self.staked, chances
        )
        return Split(self.most_hands, chances[:, 0], x, y)
