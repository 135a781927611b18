"""The full analysis of a rule set, from a fresh shoe."""

from collections.abc import Iterator

import numpy as np

from game.engine.hand import Hand, Outcome
from game.engine.moves import Move, insurance_moves, refusal
from game.engine.rules import Rules
from game.engine.settlement import pays
from game.solver.deals import deals
from game.solver.hands import all_hands, code
from game.solver.insurance import blackjack_value, insurance_values
from game.solver.ranking import best_move
from game.solver.shoe import EVERY_UP, KINDS, Floats, Ints, Shoe, tally
from game.solver.solution import Solution
from game.solver.split import Split, splits
from game.solver.table import Table, prefix
from game.solver.tree import Play, Tree, best_play

BLACKJACK = Hand(("A", "T"))


def solve(rules: Rules) -> Solution:
    """Every value of every hand, and the expectation. Nothing of it is cached."""
    table = tabulate(*analyse(rules))
    return Solution(rules, expectation(rules, table), table)


def analyse(rules: Rules) -> tuple[Play, list[tuple[Play, Split]]]:
    """The best play of unsplit hands, and of the halves of each pair that may be split."""
    shoe = Shoe.fresh(rules)
    pairs = [half for half in KINDS if not refusal(rules, Hand((half, half)), 1, Move.SPLIT)]
    trees = [Tree(rules, ()), *(Tree(rules, (half,), from_split=True) for half in pairs)]
    unsplit, *halves = best_play(rules, shoe, trees, EVERY_UP)
    return unsplit, list(zip(halves, splits(rules, shoe, halves, EVERY_UP), strict=True))


def tabulate(unsplit: Play, pairs: list[tuple[Play, Split]]) -> Table:
    parts = list(_entries(unsplit))
    for play, split in pairs:
        parts += _entries(play)
        (half,) = play.tree.root
        for hands in range(1, split.most_hands):
            key = code((half, half)) + prefix(Move.SPLIT, half if hands > 1 else None, hands)
            parts.append((np.array([key]), split.value(hands)[None]))
    return Table.of(parts)


def blackjacks(rules: Rules) -> Iterator[tuple[float, float, bool]]:
    """By up card: the chance of a blackjack, that the dealer then matches it, and whether to take
    even money."""
    dealt, matched = Shoe.fresh(rules).deals(tally(BLACKJACK.cards)[None], EVERY_UP)
    for up, chance, share in zip(
        KINDS, dealt[0].tolist(), (matched / dealt)[0].tolist(), strict=True
    ):
        offered = insurance_moves(rules, BLACKJACK, up)
        taken = offered and best_move(insurance_values(rules, offered, share)) is Move.EVEN_MONEY
        yield 2 * chance, share, bool(taken)


def _entries(play: Play) -> Iterator[tuple[Ints, Floats]]:
    tree = play.tree
    half = tree.root[0] if tree.from_split else None
    open_rows = np.flatnonzero((tree.sizes > 1) & ~tree.ended & play.chance.any(axis=1))
    for move, rows in (
        (Move.STAND, np.union1d(open_rows, tree.two_cards)),
        (Move.HIT, open_rows),
        (Move.DOUBLE, tree.two_cards[tree.may_double]),
    ):
        keys = all_hands().codes[tree.hands[rows]] + prefix(move, half)
        yield keys, play.results(move, rows)


def expectation(rules: Rules, table: Table) -> float:
    """Insurance adds nothing: in a fresh shoe, fewer than a third of the cards are ever tens."""
    even_money, lost = (float(pays(rules, end)) for end in (Outcome.EVEN_MONEY, Outcome.LOSE))
    result = sum(
        chance * (even_money if taken else blackjack_value(rules, matched))
        for chance, matched, taken in blackjacks(rules)
    )
    for deal in deals(rules, table, 2):
        best = np.max(list(deal.values.values()), axis=0)
        unsplit = np.max(
            [row for move, row in deal.values.items() if move is not Move.SPLIT], axis=0
        )
        peeked = deal.blackjack * rules.peek
        played = deal.paired * best + (1 - deal.paired) * unsplit
        result += float((deal.chance - peeked) @ played + lost * peeked.sum())
    return result
