"""The catch in each of blackjack's relatives, in figures. They are the same for every reader."""

from typing import NamedTuple

from game.solver.relatives import BLACKJACK, SPANISH_21, Relative, dealer_totals


class Deck(NamedTuple):
    game: Relative

    @property
    def tens(self) -> float:
        return dict(self.game.draws(()))["T"]

    @property
    def blackjacks(self) -> float:
        return 1 - sum(dealer_totals(self.game).values())

    @property
    def busts_from_a_4(self) -> float:
        return _busts(dealer_totals(self.game, ("4",)))


class Total(NamedTuple):
    """`length` is out of 100."""

    points: int
    chance: float
    length: float


class Relatives:
    rules = BLACKJACK.rules
    full, spanish = Deck(BLACKJACK), Deck(SPANISH_21)

    @property
    def finishes(self) -> dict[int, float]:
        return dealer_totals(BLACKJACK)

    @property
    def busts(self) -> list[Total]:
        over = {points: chance for points, chance in self.finishes.items() if points > 21}
        return [Total(points, chance, 100 * chance / over[22]) for points, chance in over.items()]

    @property
    def busts_saved(self) -> float:
        """The share of the dealer's busts that are exactly 22."""
        return self.finishes[22] / _busts(self.finishes)


def _busts(totals: dict[int, float]) -> float:
    return sum(chance for points, chance in totals.items() if points > 21)
