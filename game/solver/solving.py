"""The full analysis of a rule set: every hand against every up card."""

from collections.abc import Iterator, Sequence

import numpy as np

from game.engine.cards import Card
from game.engine.hand import Hand
from game.engine.moves import Move, refusal
from game.engine.rules import Rules
from game.solver.expectation import expectation
from game.solver.hands import all_hands, code
from game.solver.running_out import is_plenty, too_few
from game.solver.shoe import EVERY_UP, KINDS, Floats, Ints, Shoe, left_in_shoe
from game.solver.solution import Solution
from game.solver.split import Split, hands_of, splits
from game.solver.table import Table, prefix
from game.solver.tree import Play, Tree, best_play


def solve(rules: Rules) -> Solution:
    """Every value of every hand, and the expectation, from a fresh shoe. Nothing is cached."""
    shoe = Shoe.fresh(rules)
    table = tabulate(*analyse(rules, shoe))
    return Solution(rules, expectation(rules, shoe, table), table)


def expectation_after(rules: Rules, seen: Sequence[Card]) -> float:
    """The expectation of a round dealt with these cards out, and played knowing that they are.

    It costs as much as `solve`. Raises `CardError` for cards that the shoe cannot hold, or if so
    few are left that a round might use them up.
    """
    left = left_in_shoe(rules, seen)
    if not is_plenty(left, rules.hands):
        raise too_few(left)
    shoe = Shoe(left)
    return expectation(rules, shoe, tabulate(*analyse(rules, shoe)))


def analyse(rules: Rules, shoe: Shoe) -> tuple[Play, list[tuple[Play, Split]]]:
    """The best play of unsplit hands, and of the halves of each pair that may be split."""
    pairs = [half for half in KINDS if not refusal(rules, Hand((half, half)), 1, Move.SPLIT)]
    trees = [Tree(rules, ()), *(Tree(rules, (half,), from_split=True) for half in pairs)]
    unsplit, *halves = best_play(rules, shoe, trees, EVERY_UP)
    return unsplit, list(zip(halves, splits(rules, shoe, halves, EVERY_UP), strict=True))


def tabulate(unsplit: Play, pairs: list[tuple[Play, Split]]) -> Table:
    parts = [part for play in (unsplit, unsplit.free_hand) if play for part in _entries(play)]
    for first, split in pairs:
        (half,) = first.tree.root
        for play in hands_of(first):
            parts += _entries(play)
            for hands in range(1, split.most_hands):
                kept = prefix(Move.SPLIT, half if hands > 1 else None, hands, play.free)
                values = split.value(hands, play.free)
                parts.append((np.array([code((half, half)) + kept]), values[None]))
    return Table.of(parts)


def _entries(play: Play) -> Iterator[tuple[Ints, Floats]]:
    tree = play.tree
    half = tree.root[0] if tree.from_split else None
    open_rows = np.flatnonzero((tree.sizes > 1) & ~tree.ended & play.chance.any(axis=1))
    for move, rows in (
        (Move.STAND, np.union1d(open_rows, tree.two_cards)),
        (Move.HIT, open_rows),
        (Move.DOUBLE, tree.doubling),
    ):
        keys = all_hands().codes[tree.hands[rows]] + prefix(move, half, free=play.free)
        yield keys, play.results(move, rows)
