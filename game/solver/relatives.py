"""Single hands of blackjack's relatives, valued exactly.

Spanish 21 and Free Bet go to the solver proper. Of the games that the engine does not play, this
knows as much as one hand needs: how it is settled, and standing, hitting and doubling.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from game.engine.cards import Card
from game.engine.errors import CardError
from game.engine.hand import is_blackjack, total
from game.engine.moves import Move, decision_for
from game.engine.rules import CASINO_TABLES, RELATIVES, Rules
from game.solver.shoe import KINDS, kind
from game.solver.values import move_values

Cards = tuple[Card, ...]

_TRICK_CARDS, _TRICK_PAYS = 5, 2
_VALUED = (Move.STAND, Move.HIT, Move.DOUBLE)


@dataclass(frozen=True, slots=True)
class Relative:
    """The `rules` of a relative, or blackjack's decks and soft 17 with what is changed."""

    rules: Rules = CASINO_TABLES["vegas"]
    ties_lose: bool = False
    push_on_22: bool = False
    five_card_trick: bool = False

    def draws(self, out: Cards) -> Iterator[tuple[Card, float]]:
        """Each value that could come next, with its chance."""
        left = {rank: count - out.count(rank) for rank, count in _shoe(self).items()}
        size = sum(left.values())
        return ((rank, count / size) for rank, count in left.items() if count)

    def paid_at_once(self, hand: Cards) -> float | None:
        if total(hand).bust:
            return -1
        if self.five_card_trick and len(hand) == _TRICK_CARDS:
            return _TRICK_PAYS
        return None

    def showdown(self, points: int, dealer: int) -> int:
        if dealer > 21:
            return 0 if self.push_on_22 and dealer == 22 else 1
        if points == dealer:
            return -1 if self.ties_lose else 0
        return 1 if points > dealer else -1


BLACKJACK = Relative()
PONTOON = Relative(ties_lose=True, five_card_trick=True)
SPANISH_21 = Relative(RELATIVES["spanish"])
DOUBLE_EXPOSURE = Relative(ties_lose=True)
FREE_BET = Relative(RELATIVES["free-bet"])
SWITCH = Relative(push_on_22=True)


@cache
def dealer_totals(game: Relative, shown: Cards = (), out: Cards = ()) -> dict[int, float]:
    """The chance of each final total, those over 21 too. What they leave of 1 is blackjack's."""
    totals: defaultdict[int, float] = defaultdict(float)
    hands = {_values(shown): 1.0}
    while hands:
        drawn: defaultdict[Cards, float] = defaultdict(float)
        for hand, chance in hands.items():
            if game.rules.dealer_draws(held := _total(hand)):
                for rank, next_chance in game.draws(out + hand):
                    drawn[_with(hand, rank)] += chance * next_chance
            elif held.points != 21 or not is_blackjack(hand):
                totals[held.points] += chance
        hands = drawn
    return dict(sorted(totals.items()))


def hand_values(game: Relative, hand: Cards, shown: Cards, seen: Cards = ()) -> dict[str, float]:
    """What "stand", "hit" and any "double" are worth, once the dealer has no blackjack.

    `shown` is the dealer's face-up cards: none, one or two, but one in Spanish 21 and Free Bet.
    """
    if not game.rules.is_relative:
        return _followed(game, hand, shown, seen)
    if len(shown) != 1:
        raise CardError(f"In {game.rules.name} the dealer shows one card.")
    values = move_values(game.rules, decision_for(game.rules, hand, shown[0]), seen)
    return {move.value: values[move] for move in _VALUED if move in values}


def _followed(game: Relative, hand: Cards, shown: Cards, seen: Cards) -> dict[str, float]:
    """The values, by following every card."""
    shown, seen = _values(shown), _values(seen)

    # Every value below is over those deals alone in which the dealer has no blackjack.
    def no_blackjack(cards: Cards) -> float:
        def after(dealer: Cards) -> float:
            if len(dealer) == 2:
                return not is_blackjack(dealer)
            draws = game.draws(cards + seen + dealer)
            return sum(chance * after((*dealer, rank)) for rank, chance in draws)

        return after(shown)

    def stand(cards: Cards) -> float:
        if (paid := game.paid_at_once(cards)) is not None:
            results = [(paid, no_blackjack(cards))]
        else:
            totals = dealer_totals(game, shown, _values(cards + seen)).items()
            results = [(game.showdown(total(cards).points, end), chance) for end, chance in totals]
        return sum(chance * result for result, chance in results)

    def next_hands(cards: Cards) -> list[tuple[Cards, float]]:
        draws = game.draws(cards + seen + shown)
        return [(_with(cards, rank), chance) for rank, chance in draws]

    def hit(cards: Cards) -> float:
        return sum(chance * best(drawn) for drawn, chance in next_hands(cards))

    @cache
    def best(cards: Cards) -> float:
        ended = total(cards).points == 21 or game.paid_at_once(cards) is not None
        return stand(cards) if ended else max(stand(cards), hit(cards))

    hand = _values(hand)
    values = {"stand": stand(hand), "hit": hit(hand)}
    if len(hand) == 2:
        values["double"] = 2 * sum(chance * stand(drawn) for drawn, chance in next_hands(hand))
    return {move: value / no_blackjack(hand) for move, value in values.items()}


_total = cache(total)


@cache
def _with(cards: Cards, rank: Card) -> Cards:
    return tuple(sorted((*cards, rank)))


def _values(cards: Cards) -> Cards:
    return tuple(sorted(KINDS[kind(card)] for card in cards))


@cache
def _shoe(game: Relative) -> Counter[Card]:
    return Counter(_values(game.rules.deck * game.rules.decks))
