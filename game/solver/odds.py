"""Plain chances: where the dealer finishes, a bust, a ten in the hole, a blackjack."""

from collections.abc import Sequence

from game.engine.cards import Card
from game.engine.hand import total
from game.engine.moves import Decision, dealer_peeks
from game.engine.rules import Rules
from game.solver.dealer import finished_hands, finishes
from game.solver.running_out import cards_out, check_hole, dealer_can_run_out, too_few
from game.solver.shoe import ACE, KINDS, ONE_CARD, SIZE, TEN, Shoe, kind, left_in_shoe, tally


def dealer_odds(
    rules: Rules, up: Card, out: Sequence[Card] = (), *, after_peek: bool = True
) -> dict[str, float]:
    """The chance of "17" to "21", "blackjack" and "bust", and in Free Bet of "22".

    `out` leaves out the up card. Where the rules have a peek, `after_peek` takes it as known
    that there is no blackjack.
    """
    left = left_in_shoe(rules, (up, *out))
    peeked = after_peek and dealer_peeks(rules, up)
    if peeked:
        check_hole(up, left)
    if dealer_can_run_out(rules, kind(up), left):
        raise too_few(left)
    shoe = Shoe(left + tally([up]))
    chances = finishes(rules, shoe, tally(())[None], (kind(up),))[:, 0, 0]
    odds = dict(zip(finished_hands(rules), chances.tolist(), strict=True))
    if peeked:
        odds["blackjack"] = 0.0
    whole = sum(odds.values())
    return {finish: chance / whole for finish, chance in odds.items()}


def bust_chance(rules: Rules, decision: Decision, seen: Sequence[Card] = ()) -> float:
    """The chance that one more card busts the hand, given what the peek has shown."""
    left = left_in_shoe(rules, (*cards_out(decision), *seen))
    if left[SIZE] < 2:
        raise too_few(left)
    shoe, ups = Shoe(left + tally([decision.up])), (kind(decision.up),)
    if dealer_peeks(rules, decision.up) and not decision.is_insurance:
        check_hole(decision.up, left)
        chances = shoe.in_play(rules, ONE_CARD, ups)[:, 0]
    else:
        chances = shoe.deals(ONE_CARD, ups)[0][:, 0]
    busts = [total((*decision.cards, card)).bust for card in KINDS]
    return float((chances * busts).sum() / chances.sum())


def ten_in_hole(rules: Rules, out: Sequence[Card] = ()) -> float:
    """The chance of a ten under an ace. `out` leaves out the ace."""
    left = left_in_shoe(rules, ("A", *out))
    if not left[SIZE]:
        raise too_few(left)
    return float(left[TEN] / left[SIZE])


def blackjack_chance(rules: Rules) -> float:
    """The chance that a fresh shoe deals the player a blackjack."""
    cards = left_in_shoe(rules, ())
    return float(2 * cards[ACE] * cards[TEN] / (cards[SIZE] * (cards[SIZE] - 1)))
