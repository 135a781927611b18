"""The catch in each of blackjack's relatives, in figures. They are the same for every reader."""

from typing import NamedTuple

from game.solver import blackjack_chance, dealer_odds
from game.solver.relatives import BLACKJACK, SPANISH_21, Relative, dealer_totals


class Deck(NamedTuple):
    game: Relative

    @property
    def tens(self) -> float:
        return dict(self.game.draws(()))["T"]

    @property
    def blackjacks(self) -> float:
        return blackjack_chance(self.game.rules)

    @property
    def busts_from_a_4(self) -> float:
        return dealer_odds(self.game.rules, "4")["bust"]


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
        return self.finishes[22] / sum(total.chance for total in self.busts)
