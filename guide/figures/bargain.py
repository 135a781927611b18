"""What Spanish 21 and Free Bet give and take back, with the reader's decks and dealer."""

from collections import defaultdict
from functools import cached_property
from itertools import product
from typing import NamedTuple

from game.advice.charts import UP_CARDS
from game.display.vocabulary import CHIPS
from game.display.words import rank_name
from game.engine.cards import SUITS
from game.engine.hand import Hand
from game.engine.moves import Move, is_free
from game.engine.rules import Rules
from game.solver import dealer_odds
from game.solver.relatives import Relative
from guide.figures.relatives import Deck


class Push(NamedTuple):
    """The chance of a dealer's 22 from one up card. `length` is that of its bar, out of 100."""

    up: str
    chance: float
    length: float


class Bargain:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.deck = Deck(Relative(rules))
        self.full = Deck(Relative(Rules(decks=rules.decks, soft17=rules.soft17)))

    @property
    def bonuses(self) -> list[tuple[str, list[str]]]:
        """Each payout, from the smallest, with the hands that earn it."""
        earning = defaultdict(list)
        for bonus in sorted(self.rules.variant.bonuses, key=lambda bonus: bonus.pays):
            earning[CHIPS.prize(bonus.pays)].append(bonus.name)
        return list(earning.items())

    @property
    def free_offers(self) -> float:
        """The chance that the first two cards may double or split free."""
        rules, each = self.rules, len(SUITS) * self.rules.decks
        ways = sum(
            each * (each - (first == second))
            for first, second in product(rules.ranks, repeat=2)
            if any(
                is_free(rules, Hand((first, second)), move) for move in (Move.DOUBLE, Move.SPLIT)
            )
        )
        return ways / (rules.shoe_size * (rules.shoe_size - 1))

    @cached_property
    def pushes(self) -> list[Push]:
        chances = {up: dealer_odds(self.rules, up)["22"] for up in UP_CARDS}
        most = max(chances.values())
        return [Push(rank_name(up), chance, 100 * chance / most) for up, chance in chances.items()]
