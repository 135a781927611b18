"""A hand, all that it can grow into, and the best play of each.

Values are carried as returns: the chance of the cards, in one order, and of the up card, times
what the hand brings back. That is its result plus 1, or for a free hand its result alone. A bust
then returns 0, a hit returns the plain sum over the cards that may come, and hands that the shoe
cannot deal vanish.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from game.engine.cards import Card, value
from game.engine.hand import Hand, Outcome
from game.engine.moves import Move, is_free, refusal
from game.engine.rules import Rules
from game.engine.settlement import pays
from game.solver.dealer import brought_back, standing
from game.solver.hands import LIMIT, all_hands, code, endings
from game.solver.prizes import prizes
from game.solver.ranking import NOISE
from game.solver.shoe import SIZE, Flags, Floats, Ints, Shoe, tally

# Where each kind of stake is, among a hand's returns.
OWN, FREE = 0, -1


class Tree:
    """The hands that grow from `root`. Row n holds the root with the cards of hand n drawn to it.

    A root `from_split` has its half of the pair first, and the other half is out of the shoe.
    """

    def __init__(self, rules: Rules, root: tuple[Card, ...], from_split: bool = False) -> None:
        hands = all_hands()
        self.rules, self.root, self.from_split = rules, root, from_split
        self.room = LIMIT - sum(map(value, root))
        self.hands = hands.numbers(code(root) + hands.codes[: hands.starts[self.room + 1]])
        self.points = hands.points[self.hands]
        self.sizes = hands.tallies[self.hands, SIZE]
        self.out = hands.tallies[self.hands] + tally(root[:1] if from_split else ())
        self.ended, self.prizes = endings(rules)[self.hands], prizes(rules)[self.hands]

        self.two_cards = np.flatnonzero((self.sizes == 2) & ~self.ended)
        dealt = [Hand(root + hands.cards[row], from_split=from_split) for row in self.two_cards]
        may_double = (self.sizes > 2) & ~self.ended & rules.variant.doubles_on_more_cards
        may_double[self.two_cards] = [not refusal(rules, hand, 1, Move.DOUBLE) for hand in dealt]
        self.doubling = np.flatnonzero(may_double)
        self.doubles_free = np.zeros_like(may_double)
        self.doubles_free[self.two_cards] = [is_free(rules, hand, Move.DOUBLE) for hand in dealt]
        if any(refusal(rules, hand, 1, Move.HIT) for hand in dealt):
            self.ended = self.sizes > 1
            self.possible = self.sizes <= 2
        else:
            self.possible = self.sizes <= (rules.charlie or LIMIT)

    def children(self, rows: Ints) -> Ints:
        """By card and row: the row that it leads to. For a bust, that is one past the last."""
        children = all_hands().drawn[:, rows]
        return np.where(children < 0, len(self.hands), np.minimum(children, len(self.hands)))

    @property
    def settles_doubles(self) -> bool:
        return self.rules.variant.rescue or self.rules.variant.every_21_wins

    def settled_doubles(self, standing: Floats) -> Floats:
        """By row and up card: what each bet of a double brings back if it does not wait for the
        dealer, having won or been rescued; else 0. `standing` is what one brings back by waiting.
        """
        won = prizes(self.rules, doubled=True)[self.hands, None]
        rescue = self.rules.variant.rescue * (1 + float(pays(self.rules, Outcome.RESCUE)))
        return np.where(won > 0, 1 + won, rescue * (standing < rescue - NOISE))


@dataclass(frozen=True, slots=True)
class Play:
    """Returns by row of the tree and up card. `double` has a row for each of its `doubling`.

    `ends` has those of standing, by row, stake and up card. `settled` is as `settled_doubles`
    gives it, or None under rules where every double waits. A `free_hand` holds the same cards.
    """

    tree: Tree
    stake: int
    chance: Floats
    ends: Floats
    hit: Floats
    double: Floats
    best: Floats
    settled: Floats | None
    free_hand: "Play | None"

    @property
    def free(self) -> bool:
        return self.stake == FREE

    @property
    def stand(self) -> Floats:
        return self.ends[:, self.stake]

    def results(self, move: Move, rows: Ints) -> Floats:
        """What the move is worth per bet; NaN where the shoe cannot deal the cards."""
        if move is Move.DOUBLE:
            returns = self.double[np.searchsorted(self.tree.doubling, rows)]
        else:
            returns = (self.hit if move is Move.HIT else self.stand)[rows]
        return per_chance(returns, self.chance[rows]) - (not self.free)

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
    found = finished(rules, shoe, [(t, r, t.out[r]) for t, r in zip(trees, rows, strict=True)], ups)
    plays = []
    for tree, dealt, returns in zip(trees, rows, found, strict=True):
        # The row past the last is for busts.
        ends = np.zeros((len(tree.hands) + 1, *returns.shape[1:]))
        ends[dealt] = returns
        chance = shoe.in_play(rules, tree.out, ups)
        free_hand = _work_back(tree, FREE, chance, ends) if rules.variant.free_stakes else None
        plays.append(_work_back(tree, OWN, chance, ends, free_hand))
    return plays


def finished(
    rules: Rules, shoe: Shoe, batches: Sequence[tuple[Tree, Ints, Ints]], ups: tuple[int, ...]
) -> list[Floats]:
    """For each tree, rows of it and the tallies then out: the returns of hands that end there,
    by row, stake and up card."""
    out = np.concatenate([tallies for _, _, tallies in batches])
    points = np.concatenate([tree.points[rows] for tree, rows, _ in batches])
    won = np.concatenate([tree.prizes[rows] for tree, rows, _ in batches])
    if (at_once := won > 0).any():
        paid = brought_back(rules, won[at_once])
        returns = np.empty((len(out), paid.shape[1], len(ups)))
        returns[at_once] = paid[..., None] * shoe.in_play(rules, out[at_once], ups)[:, None]
        returns[~at_once] = standing(rules, shoe, out[~at_once], points[~at_once], ups)
    else:
        returns = standing(rules, shoe, out, points, ups)
    return np.split(returns, np.cumsum([len(rows) for _, rows, _ in batches])[:-1])


def _work_back(
    tree: Tree, stake: int, chance: Floats, ends: Floats, free_hand: Play | None = None
) -> Play:
    stand, doubled, settled = ends[:-1, stake], ends, None
    if tree.settles_doubles:
        settled, doubled = tree.settled_doubles(per_chance(stand, chance)), ends.copy()
        np.copyto(doubled[:-1, OWN], settled * chance, where=settled > 0)
    drawn = doubled.take(tree.children(tree.doubling), axis=0).sum(axis=0)
    # A second bet of the player's comes back with the first, but was no part of the opening one.
    second = np.where(
        tree.doubles_free[tree.doubling, None],
        drawn[:, FREE],
        drawn[:, OWN] - chance[tree.doubling],
    )
    double = drawn[:, stake] + second

    best, hit = stand.copy(), np.zeros_like(chance)
    best[tree.sizes < 2] = 0
    best[tree.doubling] = np.maximum(best[tree.doubling], double)
    still_open = ~tree.ended[:, None]
    for span, children in reversed(all_hands().levels(tree.room)):
        np.multiply(best.take(children, axis=0).sum(axis=0), still_open[span], out=hit[span])
        np.maximum(best[span], hit[span], out=best[span])
    return Play(tree, stake, chance, ends[:-1], hit, double, best, settled, free_hand)
