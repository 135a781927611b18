"""What other hands at the table do to one's own: a second box, and a neighbour's extra card."""

from collections.abc import Sequence

from game.engine.cards import Card
from game.engine.hand import Outcome
from game.engine.moves import Decision, Move
from game.engine.rules import Rules
from game.engine.settlement import pays
from game.solver.dealer import BLACKJACK_FINISH, finishes
from game.solver.deals import deals
from game.solver.expectation import blackjacks
from game.solver.insurance import both
from game.solver.lines import opening, played_on
from game.solver.results import amounts_of, hand_results, split_results
from game.solver.shoe import EVERY_UP, KINDS, SIZE, Floats, Shoe, left_in_shoe, tally
from game.solver.solution import Solution
from game.solver.tree import Tree
from game.solver.values import move_values


def covariance(solution: Solution) -> float:
    """Of two boxes' results in one round, per bet. They share the dealer's hand, and no cards.

    So it is the variance of one box's average result, over the dealer's up cards and finishes.
    """
    rules, shoe = solution.rules, Shoe.fresh(solution.rules)
    dealers = finishes(rules, shoe, tally(())[None], EVERY_UP)[:, 0].T
    won = _won(solution, shoe, dealers)
    return float((won[dealers > 0] ** 2 / dealers[dealers > 0]).sum() - won.sum() ** 2)


def standing_after_a_draw(
    rules: Rules, decision: Decision, seen: Sequence[Card]
) -> dict[str, tuple[float, float]]:
    """For each card that a neighbour may draw: its chance, and what standing is then worth."""
    left = left_in_shoe(rules, (*decision.cards, decision.up, *seen)).tolist()
    return {
        card: (count / left[SIZE], move_values(rules, decision, (*seen, card))[Move.STAND])
        for card, count in zip(KINDS, left, strict=False)
        if count
    }


def _won(solution: Solution, shoe: Shoe, dealers: Floats) -> Floats:
    """By up card and finish: their chance, times one box's average result against them."""
    rules, table = solution.rules, solution.table
    dealt = deals(rules, shoe, table, 2)
    no_blackjack = dealers.copy()
    no_blackjack[:, BLACKJACK_FINISH] = 0
    no_blackjack = _given(no_blackjack)
    played = no_blackjack if rules.peek else _given(dealers)
    unsplit = hand_results(rules, shoe, table, Tree(rules, ()), played_on(dealt), False)
    won = unsplit @ amounts_of(rules, unsplit)
    for deal in dealt:
        peeked, start = rules.peek * deal.blackjack, opening(deal)
        won[:, BLACKJACK_FINISH] += float(pays(rules, Outcome.LOSE)) * peeked
        surrendered = start.surrendered * (deal.chance - peeked)
        won += float(pays(rules, Outcome.SURRENDER)) * surrendered[:, None] * played
        if start.split.any():
            shares = start.split * (deal.chance - peeked)
            split = split_results(rules, shoe, table, deal, shares)
            won += split @ amounts_of(rules, split)
    for up, (chance, matched, even_money) in enumerate(blackjacks(rules, shoe)):
        paid = float(pays(rules, Outcome.EVEN_MONEY if even_money else Outcome.BLACKJACK))
        won[up] += chance * (1 - matched) * paid * no_blackjack[up]
        tied = paid if even_money else float(pays(rules, both(rules)))
        won[up, BLACKJACK_FINISH] += chance * matched * tied
    return won


def _given(chances: Floats) -> Floats:
    shares: Floats = chances / chances.sum(axis=1, keepdims=True)
    return shares
