"""Single hands of blackjack's relatives, valued exactly by following every card.

The engine plays none of these games. This knows as much of each as one hand needs: its deck, how
it is settled, and standing, hitting and doubling. Splits and bonuses for suits are left out.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from game.engine.cards import RANKS, SUITS, Card
from game.engine.hand import is_blackjack, total
from game.engine.rules import CASINO_TABLES, Rules
from game.solver.shoe import KINDS, kind

Cards = tuple[Card, ...]

_TRICK_CARDS, _TRICK_PAYS = 5, 2
_BONUSES = {5: 1.5, 6: 2, 7: 3}


@dataclass(frozen=True, slots=True)
class Relative:
    """Blackjack, but for what is changed. Of `rules`, only the decks and soft 17 count."""

    rules: Rules = CASINO_TABLES["vegas"]
    ranks: str = RANKS
    ties_lose: bool = False
    push_on_22: bool = False
    free_doubles: bool = False
    five_card_trick: bool = False
    bonus_21: bool = False

    def draws(self, out: Cards) -> Iterator[tuple[Card, float]]:
        """Each value that could come next, with its chance."""
        left = {rank: count - out.count(rank) for rank, count in _shoe(self).items()}
        size = sum(left.values())
        return ((rank, count / size) for rank, count in left.items() if count)

    def paid_at_once(self, hand: Cards) -> float | None:
        points = total(hand).points
        if points > 21:
            return -1
        if self.five_card_trick and len(hand) == _TRICK_CARDS:
            return _TRICK_PAYS
        if self.bonus_21 and points == 21:
            return _BONUSES.get(min(len(hand), max(_BONUSES)), 1)
        return None

    def showdown(self, points: int, dealer: int) -> int:
        if dealer > 21:
            return 0 if self.push_on_22 and dealer == 22 else 1
        if points == dealer:
            return -1 if self.ties_lose else 0
        return 1 if points > dealer else -1


BLACKJACK = Relative()
PONTOON = Relative(ties_lose=True, five_card_trick=True)
SPANISH_21 = Relative(ranks=RANKS.replace("T", ""), bonus_21=True)
DOUBLE_EXPOSURE = Relative(ties_lose=True)
FREE_BET = Relative(push_on_22=True, free_doubles=True)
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
    """What "stand", "hit" and, on two cards, "double" are worth, once the dealer has no blackjack.

    `shown` is the dealer's face-up cards: none, one or two.
    """
    shown, seen = _values(shown), _values(seen)

    # Every value below is over those deals alone in which the dealer has no blackjack.
    def no_blackjack(cards: Cards) -> float:
        def after(dealer: Cards) -> float:
            if len(dealer) == 2:
                return not is_blackjack(dealer)
            draws = game.draws(cards + seen + dealer)
            return sum(chance * after((*dealer, rank)) for rank, chance in draws)

        return after(shown)

    def stand(cards: Cards, win: int = 1, loss: int = 1) -> float:
        if (paid := game.paid_at_once(cards)) is not None:
            results = [(paid, no_blackjack(cards))]
        else:
            totals = dealer_totals(game, shown, _values(cards + seen)).items()
            results = [(game.showdown(total(cards).points, end), chance) for end, chance in totals]
        return sum(chance * result * (win if result > 0 else loss) for result, chance in results)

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
        free = game.free_doubles and not total(hand).soft and 9 <= total(hand).points <= 11
        doubled = (chance * stand(drawn, 2, 2 - free) for drawn, chance in next_hands(hand))
        values["double"] = sum(doubled)
    return {move: value / no_blackjack(hand) for move, value in values.items()}


_total = cache(total)


@cache
def _with(cards: Cards, rank: Card) -> Cards:
    return tuple(sorted((*cards, rank)))


def _values(cards: Cards) -> Cards:
    return tuple(sorted(KINDS[kind(card)] for card in cards))


@cache
def _shoe(game: Relative) -> Counter[Card]:
    return Counter(_values(tuple(game.ranks) * len(SUITS) * game.rules.decks))
