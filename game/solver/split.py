"""What a split is worth, resplits included.

Every hand of a split follows one fixed play, so the order of the hands makes no difference, and
each can be valued as if it came first. Let X[a] be the chance that a more pair cards come out,
times the result of one hand without them, and Y[a] the part of X[a] where that hand's second card
is a pair card. Summing over the ways that the second cards can fall gives `_WEIGHTS`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from game.engine.hand import Hand
from game.engine.moves import Move, is_free, refusal
from game.engine.rules import Rules
from game.solver.hands import all_hands
from game.solver.prizes import bonus_rank, suitings, suits_prize
from game.solver.shoe import ONE_CARD, Flags, Floats, Ints, Shoe, kind
from game.solver.tree import FREE, OWN, Play, Tree, finished, per_chance

# By the most hands that a pair may become: the weights of X[0], X[1]… and of Y[0], Y[1]…
_WEIGHTS = {
    2: ((2,), (0,)),
    3: ((2, 4, -2), (-2, 1, 0)),
    4: ((2, 4, 8, -12, 4), (-2, -4, 6, -2, 0)),
}


class Terms(NamedTuple):
    """One hand's X and Y, by further pair cards out and up card."""

    x: Floats
    y: Floats


@dataclass(frozen=True, slots=True)
class Split:
    """One pair's split. Its `first` hand keeps the player's bet, and the `others` may be free."""

    most_hands: int
    chance: Floats
    first: Terms
    others: Terms

    def value(self, hands: int = 1, free: bool = False) -> Floats:
        """By up card: splitting this pair, with so many hands on the table."""
        split = replace(self, first=self.others) if free else self
        return np.maximum(split.splitting_to(2, hands), split.splitting_to(self.most_hands, hands))

    def splitting_to(self, most: int, hands: int = 1) -> Floats:
        """By up card: splitting once, and again whenever the table has fewer than `most` hands."""
        # A pair that itself came from a split has one more pair card out from the start.
        gone, most = int(hands > 1), max(most - hands + 1, 2)
        x, y = _WEIGHTS[most]
        terms = slice(gone, gone + len(x))
        returns = np.dot(x, self.others.x[terms]) + np.dot(y, self.others.y[terms])
        if self.first is not self.others:
            # The first hand takes pair cards until it gets another card, or the table is full.
            more_x, more_y = (a - b for a, b in zip(self.first, self.others, strict=True))
            returns += more_x[gone:][: most - 1].sum(axis=0) - more_y[gone:][: most - 2].sum(axis=0)
        return per_chance(returns, self.chance[gone])


@dataclass(frozen=True, slots=True)
class Paths:
    """Where a fixed play leads. The arrays run by row, start and up card.

    They count the orders of cards that end on a row: `single` with one bet, and `double` with two,
    of which `free_double` have the house's for the second. `drawing` counts those that take
    another card there, and `doubling` those that double for it.
    """

    single: Floats
    double: Floats
    free_double: Floats
    drawing: Floats
    doubling: Floats


def follow(play: Play, starts: Floats) -> Paths:
    """Play on by the best of stand, hit and double, from so many orders of each row."""
    return follow_choices(play.tree, play.choices(), starts)


def follow_choices(
    tree: Tree, choices: tuple[Flags | Floats, Flags | Floats], starts: Floats
) -> Paths:
    """The same, told by row and up card whether, or how often, to hit and to double."""
    hits, doubles = (flags[:, None] for flags in choices)
    orders = starts.copy()
    all_hands().spread(orders, hits, tree.room)
    doubling, drawing = orders * doubles, orders * (hits + doubles)

    def landed(rows: Ints) -> Floats:
        landings = np.zeros((len(orders) + 1, *orders.shape[1:]))
        for children in tree.children(rows) if rows.size else ():
            landings[children] += doubling[rows]
        return landings[:-1]

    rows = tree.doubling[doubling[tree.doubling].any(axis=(1, 2))]
    free_rows = rows[tree.doubles_free[rows]]
    return Paths(orders - drawing, landed(rows), landed(free_rows), drawing, doubling)


def most_hands(rules: Rules, half: str) -> int:
    """How many hands a pair of these may become."""
    pair = Hand((half, half), from_split=True)
    return 2 if refusal(rules, pair, 2, Move.SPLIT) else rules.hands


def splits_free(rules: Rules, half: str) -> bool:
    return is_free(rules, Hand((half, half)), Move.SPLIT)


def splits(rules: Rules, shoe: Shoe, halves: Sequence[Play], ups: tuple[int, ...]) -> list[Split]:
    """The split of each pair, given the best play from one half of it."""
    pending = [[_Hand(rules, each) for each in hands_of(play)] for play in halves]
    batches = [batch for hands in pending for hand in hands for batch in hand.batches]
    returns = iter(finished(rules, shoe, batches, ups) if batches else ())
    found = []
    for hands in pending:
        terms = [hand.terms(shoe, [next(returns) for _ in hand.batches], ups) for hand in hands]
        chance = shoe.in_play(rules, hands[0].play.tree.out[0] + hands[0].more, ups)
        found.append(Split(hands[0].most_hands, chance, terms[0], terms[-1]))
    return found


def hands_of(half: Play) -> list[Play]:
    """How the hands of its split are played: with the player's bet, and perhaps as free hands."""
    free = half.free_hand if splits_free(half.tree.rules, half.tree.root[0]) else None
    return [half, free] if free else [half]


def _by_suits(play: Play) -> tuple[Floats, Floats, dict[tuple[int, int], Floats]]:
    """How often to hit and to double, where a hand goes by its own suits. Also, for each row with
    a bonus in reach and the row that makes it: how much more than the average those who hit win."""
    tree, hands = play.tree, all_hands()
    hits, doubles = (flags.astype(np.float64) for flags in play.choices())
    bonuses = {}
    for row in tree.two_cards.tolist() if tree.rules.variant.bonuses else ():
        ranks = tree.root + hands.cards[row]
        if not (shares := suitings(tree.rules, ranks)):
            continue
        child = hands.drawn[kind(bonus_rank(tree.rules, ranks)), row]
        stand, double = play.stand[row], play.double[np.searchsorted(tree.doubling, row)]
        more = np.array([[suits_prize(tree.rules, cards)] for cards in shares])
        hitting = play.hit[row] + more * play.chance[child] > np.maximum(stand, double)
        hits[row] = np.dot([*shares.values()], hitting)
        doubles[row] = (1 - hits[row]) * (double > stand)
        bonuses[row, child] = np.dot([*shares.values()], hitting * more)
    return hits, doubles, bonuses


class _Hand:
    """One hand's X and Y, short of the returns with further pair cards out."""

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
        hits, doubles, bonuses = _by_suits(play)
        paths = follow_choices(tree, (hits, doubles), starts)
        double = paths.double
        staked = starts * (not play.free) + paths.doubling * ~tree.doubles_free[:, None, None]
        for (row, child), more in bonuses.items():
            staked[child] -= (paths.single[row] + paths.drawing[row]) * more
        if play.settled is not None:
            staked -= 2 * double * play.settled[:, None]
            double = double * (play.settled == 0)[:, None]
        first = paths.single + double
        self.ends = np.flatnonzero((first[:, 0] * (play.chance > 0)).any(axis=1))
        self.bets = np.flatnonzero(staked.any(axis=(1, 2)))
        self.staked = staked[self.bets]
        # By row, stake, start and up card: how many such stakes end there.
        self.paid = np.zeros((len(self.ends), play.ends.shape[1], *starts.shape[1:]))
        self.paid[:, play.stake] = first[self.ends]
        self.paid[:, OWN] += double[self.ends] - paths.free_double[self.ends]
        self.paid[:, FREE] += paths.free_double[self.ends]
        self.batches = [(tree, self.ends, tree.out[self.ends] + more) for more in self.more[1:]]

    def terms(self, shoe: Shoe, further: list[Floats], ups: tuple[int, ...]) -> Terms:
        returns = np.stack([self.play.ends[self.ends], *further])
        out = self.play.tree.out[self.bets] + self.more[:, None]
        chances = shoe.in_play(self.rules, np.concatenate(out), ups).reshape(len(out), -1, len(ups))
        x, y = np.einsum("rksu,arku->sau", self.paid, returns) - np.einsum(
            "rsu,aru->sau", self.staked, chances
        )
        return Terms(x, y)
