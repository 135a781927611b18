"""How widely one round's result scatters with best play: the yardstick for luck."""

from math import sqrt

import numpy as np

from game.engine.hand import Outcome
from game.engine.moves import Move
from game.engine.rules import Rules
from game.engine.settlement import pays
from game.solver.dealer import FINISHES, finishes, showdowns
from game.solver.deals import deals
from game.solver.expectation import blackjacks, expectation
from game.solver.ranking import NOISE, best_move
from game.solver.shoe import EVERY_UP, KINDS, SIZE, Floats, Shoe, kind
from game.solver.solving import analyse, tabulate
from game.solver.split import Split, follow
from game.solver.tree import Play

_BLACKJACK_FINISH = list(FINISHES).index("blackjack")


def round_deviation(rules: Rules) -> float:
    """The standard deviation of one round's result per opening bet, from a fresh shoe.

    It is exact but for splits, whose hands are taken to share only the dealer's finish. It costs
    somewhat more than `solve`, and is not cached.
    """
    shoe = Shoe.fresh(rules)
    unsplit, pairs = analyse(rules, shoe)
    table = tabulate(unsplit, pairs)
    by_half = {play.tree.root[0]: _split_squares(rules, play, split) for play, split in pairs}

    def squared(outcome: Outcome) -> float:
        return float(pays(rules, outcome)) ** 2

    squares = sum(
        chance * (squared(Outcome.EVEN_MONEY) if taken else (1 - push) * squared(Outcome.BLACKJACK))
        for chance, push, taken in blackjacks(rules, shoe)
    )
    starts = np.zeros((len(unsplit.best), 1, SIZE))
    for deal in deals(rules, shoe, table, 2):
        for up in EVERY_UP:
            peeked = rules.peek * deal.blackjack[up]
            squares += peeked * squared(Outcome.LOSE)
            values = {move: row[up] for move, row in deal.values.items()}
            chance = deal.chance[up] - peeked
            if best_move(values) is Move.SPLIT:
                squares += deal.paired * chance * by_half[deal.cards[0]][up]
                chance *= 1 - deal.paired
            values.pop(Move.SPLIT, None)
            if best_move(values) is Move.SURRENDER:
                squares += chance * squared(Outcome.SURRENDER)
            else:
                starts[deal.row, 0, up] = chance / unsplit.chance[deal.row, up]
    squares += _moments(rules, unsplit, starts)[2].sum()
    return sqrt(squares - expectation(rules, shoe, table) ** 2)


def _moments(rules: Rules, play: Play, starts: Floats) -> tuple[Floats, Floats, Floats]:
    """By the dealer's finish and up card: its chance, that times the result, and the square."""
    tree, paths = play.tree, follow(play, starts)
    rows = np.flatnonzero((starts + paths.single + paths.double + paths.doubling).any(axis=(1, 2)))
    chances = finishes(rules, Shoe.fresh(rules), tree.out[rows], EVERY_UP)
    chances[_BLACKJACK_FINISH] *= not rules.peek
    charlie = float(pays(rules, Outcome.CHARLIE))
    results = np.where(tree.charlie[rows], charlie, showdowns()[:, tree.points[rows]])

    def total(orders: Floats, worth: Floats) -> Floats:
        summed: Floats = np.einsum("ru,fru,fr->fu", orders[rows, 0], chances, worth)
        return summed

    def moment(power: int) -> Floats:
        # Every bet counts as bust, and is then put right where its hand ends without a bust.
        bust = np.full_like(results, float(pays(rules, Outcome.BUST)) ** power)
        staked = total(starts + (2**power - 1) * paths.doubling, bust)
        return staked + total(paths.single + 2**power * paths.double, results**power - bust)

    return moment(0), moment(1), moment(2)


def _split_squares(rules: Rules, play: Play, split: Split) -> Floats:
    """By up card: the mean square of the result of splitting."""
    starts = np.zeros((len(play.best), 1, SIZE))
    starts[0] = 1
    chance, result, square = _moments(rules, play, starts)
    together = np.divide(result**2, chance, out=np.zeros_like(chance), where=chance > 0)
    left = Shoe.fresh(rules).cards - play.tree.out[0]
    half = kind(play.tree.root[0])
    resplits = split.value() > split.splitting_to(2) + NOISE
    squares = np.empty(len(KINDS))
    for up in EVERY_UP:
        most = split.most_hands if resplits[up] else 2
        counts = _hand_counts(2, 2, most, int(left[half]) - (up == half), int(left[SIZE]) - 1)
        alone, shared = square[:, up].sum(), together[:, up].sum()
        squares[up] = sum(share * n * (alone + (n - 1) * shared) for n, share in counts)
    squares /= chance.sum(axis=0)
    return squares


def _hand_counts(
    hands: int, waiting: int, most: int, pair_cards: int, cards: int
) -> list[tuple[int, float]]:
    """How many hands a split ends with, and how often, while some are `waiting` for a card."""
    if hands == most or not waiting or not pair_cards:
        return [(hands, 1.0)]
    again = pair_cards / cards
    resplit = _hand_counts(hands + 1, waiting + 1, most, pair_cards - 1, cards - 1)
    played = _hand_counts(hands, waiting - 1, most, pair_cards, cards - 1)
    return [(n, again * p) for n, p in resplit] + [(n, (1 - again) * p) for n, p in played]
