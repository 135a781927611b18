"""The chance of every result of one round, with best play.

It is exact but for splits, whose hands are taken to share the dealer's finish and no cards, and
for suits, which are taken to be mixed. The little by which that misses the exact expectation is
then put right.
"""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from game.engine.amounts import Amount
from game.engine.hand import Outcome
from game.engine.moves import Move
from game.engine.rules import Rules
from game.engine.settlement import pays
from game.solver.dealer import BLACKJACK_FINISH, finishes, showdowns
from game.solver.deals import Deal, deals
from game.solver.expectation import blackjacks
from game.solver.insurance import both
from game.solver.lines import lines, opening, played_on, values
from game.solver.ranking import NOISE
from game.solver.shoe import EVERY_UP, SIZE, Floats, Shoe, kind
from game.solver.solution import Solution
from game.solver.solving import solve
from game.solver.split import most_hands, splits_free
from game.solver.table import Table
from game.solver.tree import Tree

# Every result is a whole number of tenths of a bet, and no more than four doubles either way.
# Bonuses on several hands of one split can come to more, too rarely to count.
TENTHS, MOST = 10, 8
AMOUNTS = np.arange(-MOST * TENTHS, MOST * TENTHS + 1) / TENTHS


@dataclass(frozen=True, slots=True)
class Results:
    """Amounts in bets, and the chance of each."""

    amounts: Floats
    chances: Floats

    @property
    def mean(self) -> float:
        return float(self.chances @ self.amounts)

    @property
    def deviation(self) -> float:
        return sqrt(self.chances @ (self.amounts - self.mean) ** 2)

    def averaging(self, mean: float) -> "Results":
        """The nearest chances with this mean: each is weighted by a power of its amount."""
        results = self
        for _ in range(20):
            slope = np.clip((mean - results.mean) / results.deviation**2, -1 / 4, 1 / 4)
            if abs(slope) < 1e-12:
                break
            weights = results.chances * np.exp(slope * self.amounts)
            results = Results(self.amounts, weights / weights.sum())
        return results


def round_results(solution: Solution) -> Results:
    """From a fresh shoe. It costs about a third as much as `solve`, and is not cached."""
    return results_by_payout(solution)[solution.rules.blackjack]


def results_by_payout(solution: Solution) -> dict[str, Results]:
    """The same for each payout of a blackjack, which changes no move but even money."""
    rules, shoe = solution.rules, Shoe.fresh(solution.rules)
    others = results_in(rules, shoe, solution.table).chances - _blackjacks(rules, shoe)
    their_part = solution.expectation - _blackjacks(rules, shoe) @ AMOUNTS
    found = {}
    for payout in rules.choices("blackjack"):
        paid = _blackjacks(rules.changed("blackjack", payout), shoe)
        chances = np.where(others > NOISE, others, 0) + paid
        found[payout] = Results(AMOUNTS, chances).averaging(float(their_part + paid @ AMOUNTS))
    return found


def results_in(rules: Rules, shoe: Shoe, table: Table, *, rough: bool = False) -> Results:
    """With no insurance taken. If `rough`, no hand's cards change the dealer's chances."""
    dealt = deals(rules, shoe, table, 2)
    chances = _blackjacks(rules, shoe)
    for deal in dealt:
        peeked, start = rules.peek * deal.blackjack, opening(deal)
        chances[_place(pays(rules, Outcome.LOSE))] += peeked.sum()
        chances[_place(pays(rules, Outcome.SURRENDER))] += start.surrendered @ (
            deal.chance - peeked
        )
        if start.split.any():
            split = split_results(rules, shoe, table, deal, start.split * (deal.chance - peeked))
            _add(rules, chances, split.sum(axis=(0, 1)))
    unsplit = hand_results(rules, shoe, table, Tree(rules, ()), played_on(dealt), rough)
    _add(rules, chances, unsplit.sum(axis=(0, 1)))
    return Results(AMOUNTS, np.maximum(chances, 0) / chances.sum())


def round_deviation(rules: Rules) -> float:
    """The standard deviation of one round's result per opening bet, from a fresh shoe.

    It costs somewhat more than `solve`, and is not cached.
    """
    return round_results(solve(rules)).deviation


def _place(amount: Amount) -> int:
    return int((amount + MOST) * TENTHS)


def amounts_of(rules: Rules, chances: Floats) -> Floats:
    """The results along the last axis, which runs as far below no result as above it."""
    reach = chances.shape[-1] // 2
    return np.arange(-reach, reach + 1) / _steps_a_bet(rules)


def _steps_a_bet(rules: Rules) -> int:
    return 2 if rules.variant.bonuses else 1


def _add(rules: Rules, chances: Floats, more: Floats) -> None:
    places = (amounts_of(rules, more).clip(-MOST, MOST) + MOST) * TENTHS
    chances += np.bincount(places.astype(np.int64), more, len(chances))


def _blackjacks(rules: Rules, shoe: Shoe) -> Floats:
    chances = np.zeros(len(AMOUNTS))
    for chance, matched, taken in blackjacks(rules, shoe):
        won = Outcome.EVEN_MONEY if taken else Outcome.BLACKJACK
        pushed = 0 if taken else matched
        chances[_place(pays(rules, won))] += chance * (1 - pushed)
        chances[_place(pays(rules, both(rules)))] += chance * pushed
    return chances


def hand_results(
    rules: Rules,
    shoe: Shoe,
    table: Table,
    tree: Tree,
    starts: Floats,
    rough: bool,
    free: bool = False,
) -> Floats:
    """By up card, the dealer's finish and the result of one hand: the chance of all three."""
    paths = lines(tree, table, starts, free)
    single, double, doubling = paths.single[:, 0], paths.double[:, 0], paths.doubling[:, 0]
    rows = np.flatnonzero((starts + single + double + doubling).any(axis=1))
    chances = finishes(rules, shoe, tree.out[:1] if rough else tree.out[rows], EVERY_UP)
    chances[BLACKJACK_FINISH] *= not rules.peek
    if rough:
        chances = chances / chances.sum(axis=0) * shoe.in_play(rules, tree.out[rows], EVERY_UP)
    waiting, prizes = showdowns(rules)[:, tree.points[rows]], tree.prizes[rows]
    steps = _steps_a_bet(rules)
    reach = steps * int(max([2, *(bonus.pays for bonus in rules.variant.bonuses)]))

    def landing(orders: Floats, ends: Floats | float, own: int = 0, house: int = 0) -> Floats:
        """With so many stakes of the player's and the house's, beside the hand's first."""
        ends = np.broadcast_to(ends, waiting.shape)
        results = np.rint(steps * ends * np.where(ends > 0, 1 + own + house, own + (not free)))
        weights = (chances * orders[rows]).swapaxes(1, 2)
        landed: Floats = weights @ (results[..., None] == np.arange(-reach, reach + 1))
        return landed.swapaxes(0, 1)

    # Every bet counts as bust, and is then moved where its hand ends without a bust.
    bust = float(pays(rules, Outcome.BUST))
    found = landing(starts - doubling - single, bust)
    found += landing(single, np.where(prizes > 0, prizes, waiting))
    if rules.variant.free_stakes:
        landed, made = paths.free_double[:, 0], doubling * tree.doubles_free[:, None]
        found += landing(made - landed, bust, house=1) + landing(landed, waiting, house=1)
        double, doubling = double - landed, doubling - made
    found += landing(doubling - double, bust, own=1)
    if tree.settles_doubles:
        settled = tree.settled_doubles(values(tree, table, Move.STAND) + 1)
        for back in np.unique(settled[settled > 0]):
            found += landing(double * (settled == back), back - 1, own=1)
        double = double * (settled == 0)
    return found + landing(double, waiting, own=1)


def split_results(rules: Rules, shoe: Shoe, table: Table, deal: Deal, shares: Floats) -> Floats:
    """The same for all the hands of a split, where `shares` is its chance by up card."""
    half, tree = deal.cards[0], Tree(rules, deal.cards[:1], from_split=True)
    starts = np.zeros((len(tree.hands), SIZE))
    starts[0] = shares > 0
    ups, most = np.flatnonzero(shares), most_hands(rules, half)
    first = other = hand_results(rules, shoe, table, tree, starts, rough=True)[ups]
    if splits_free(rules, half):
        other = hand_results(rules, shoe, table, tree, starts, rough=True, free=True)[ups]
    finish = first.sum(axis=2, keepdims=True)
    together, other = (
        np.divide(one, finish, np.zeros_like(one), where=finish > 0) for one in (first, other)
    )
    left = shoe.cards - tree.out[0]
    counts = _hand_counts(2, 2, most, left[kind(half)], left[SIZE])
    weights = shares[ups, None, None] * finish / finish.sum(axis=1, keepdims=True)
    middle = most * (first.shape[2] // 2)
    chances = np.zeros((SIZE, first.shape[1], 2 * middle + 1))
    for hands in range(2, most + 1):
        together = _with_another(together, other)
        share = sum(share for count, share in counts if count == hands)
        reach = together.shape[2] // 2
        chances[ups, :, middle - reach : middle + reach + 1] += share * weights * together
    return chances


def _with_another(hands: Floats, one: Floats) -> Floats:
    """The chances of the sum of two results, which run along the last axis."""
    summed = np.zeros((*hands.shape[:2], hands.shape[2] + one.shape[2] - 1))
    for place in range(one.shape[2]):
        summed[..., place : place + hands.shape[2]] += hands * one[..., place, None]
    return summed


def _hand_counts(
    hands: int, waiting: int, most: int, pair_cards: float, cards: float
) -> list[tuple[int, float]]:
    """How many hands a split ends with, and how often, while some are `waiting` for a card."""
    if hands == most or not waiting or pair_cards <= 0:
        return [(hands, 1.0)]
    again = pair_cards / cards
    resplit = _hand_counts(hands + 1, waiting + 1, most, pair_cards - 1, cards - 1)
    played = _hand_counts(hands, waiting - 1, most, pair_cards, cards - 1)
    return [(n, again * p) for n, p in resplit] + [(n, (1 - again) * p) for n, p in played]
