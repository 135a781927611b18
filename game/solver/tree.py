"""A hand, all that it can grow into, and the best play of each.

Values are carried as returns: the chance of the cards, in one order, and of the up card, times
what the bet brings back (the result plus 1). A bust then returns 0, a hit returns the plain sum
over the cards that may come, and hands that the shoe cannot deal vanish.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from game.engine.cards import Card, value
from game.engine.hand import Hand, Outcome
from game.engine.moves import Move, refusal
from game.engine.rules import Rules
from game.engine.settlement import pays
from game.solver.dealer import standing
from game.solver.hands import LIMIT, all_hands, code, endings
from game.solver.ranking import NOISE
from game.solver.shoe import SIZE, Flags, Floats, Ints, Shoe, tally


class Tree:
    """The hands that grow from `root`. Row n holds the root with the cards of hand n drawn to it.

    A root `from_split` has its half of the pair first, and the other half is out of the shoe.
    """

    def __init__(self, rules: Rules, root: tuple[Card, ...], from_split: bool = False) -> None:
        hands = all_hands()
        self.root, self.from_split = root, from_split
        self.room = LIMIT - sum(map(value, root))
        self.hands = hands.numbers(code(root) + hands.codes[: hands.starts[self.room + 1]])
        self.points = hands.points[self.hands]
        self.sizes = hands.tallies[self.hands, SIZE]
        self.out = hands.tallies[self.hands] + tally(root[:1] if from_split else ())
        self.ended, self.charlie = (flags[self.hands] for flags in endings(rules))

        self.two_cards = np.flatnonzero((self.sizes == 2) & ~self.ended)
        dealt = [Hand(root + hands.cards[row], from_split=from_split) for row in self.two_cards]
        self.may_double = np.flatnonzero([not refusal(rules, h, 1, Move.DOUBLE) for h in dealt])
        if any(refusal(rules, hand, 1, Move.HIT) for hand in dealt):
            self.ended = self.sizes > 1
            self.possible = self.sizes <= 2
        else:
            self.possible = self.sizes <= (rules.charlie or LIMIT)

    def children(self, row: int | np.integer) -> Ints:
        """The rows that one more card leads to, without a bust."""
        rows = all_hands().drawn[:, row]
        return rows[(rows >= 0) & (rows < len(self.hands))]


@dataclass(frozen=True, slots=True)
class Play:
    """Returns by row of the tree and up card. `double` has a row for each of its `two_cards`."""

    tree: Tree
    chance: Floats
    stand: Floats
    hit: Floats
    double: Floats
    best: Floats

    def results(self, move: Move, rows: Ints) -> Floats:
        """What the move is worth per bet; NaN where the shoe cannot deal the cards."""
        if move is Move.DOUBLE:
            returns = self.double[np.searchsorted(self.tree.two_cards, rows)]
        else:
            returns = (self.hit if move is Move.HIT else self.stand)[rows]
        return per_chance(returns, self.chance[rows]) - 1

    def choices(self) -> tuple[Flags, Flags]:
        """By row and up card: whether the best of stand, hit and double is hit, and is double."""
        tree = self.tree
        enough = self.best - NOISE * self.chance
        goes_on = (self.stand < enough) | (tree.sizes < 2)[:, None]
        hits = goes_on & (self.hit >= enough)
        return hits, goes_on & ~hits


def per_chance(returns: Floats, chance: Floats) -> Floats:
    """NaN where there is no chance."""
    return returns / np.where(chance > 0, chance, np.nan)


def best_play(rules: Rules, shoe: Shoe, trees: Sequence[Tree], ups: tuple[int, ...]) -> list[Play]:
    """Solve these trees together, which lets them share the work on the dealer's hands."""
    rows = [np.flatnonzero(tree.possible & shoe.holds(tree.out)) for tree in trees]
    ends = finished(rules, shoe, [(t, r, t.out[r]) for t, r in zip(trees, rows, strict=True)], ups)
    plays = []
    for tree, dealt, returns in zip(trees, rows, ends, strict=True):
        stand = np.zeros((len(tree.hands), len(ups)))
        stand[dealt] = returns
        plays.append(_work_back(tree, shoe.in_play(rules, tree.out, ups), stand))
    return plays


def finished(
    rules: Rules, shoe: Shoe, batches: Sequence[tuple[Tree, Ints, Ints]], ups: tuple[int, ...]
) -> list[Floats]:
    """For each tree, rows of it and the tallies then out: the returns of hands that end there."""
    out = np.concatenate([tallies for _, _, tallies in batches])
    points = np.concatenate([tree.points[rows] for tree, rows, _ in batches])
    charlie = np.concatenate([tree.charlie[rows] for tree, rows, _ in batches])
    returns = np.empty((len(out), len(ups)))
    returns[~charlie] = standing(rules, shoe, out[~charlie], points[~charlie], ups)
    if charlie.any():
        paid = 1 + float(pays(rules, Outcome.CHARLIE))
        returns[charlie] = paid * shoe.in_play(rules, out[charlie], ups)
    return np.split(returns, np.cumsum([len(rows) for _, rows, _ in batches])[:-1])


def _work_back(tree: Tree, chance: Floats, stand: Floats) -> Play:
    hands = all_hands()
    double = np.empty((len(tree.two_cards), stand.shape[1]))
    for place, row in enumerate(tree.two_cards):
        # The second bet comes back with the first, but was no part of the opening one.
        double[place] = 2 * stand[tree.children(row)].sum(axis=0) - chance[row]

    best, hit = stand.copy(), np.zeros_like(stand)
    best[tree.sizes < 2] = 0
    doubling = tree.two_cards[tree.may_double]
    best[doubling] = np.maximum(best[doubling], double[tree.may_double])
    free = ~tree.ended[:, None]
    for span, children in reversed(hands.levels(tree.room)):
        np.multiply(best.take(children, axis=0).sum(axis=0), free[span], out=hit[span])
        np.maximum(best[span], hit[span], out=best[span])
    return Play(tree, chance, stand, hit, double, best)
