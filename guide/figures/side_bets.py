"""The side bets' odds, laid out beside the main game's edge."""

from dataclasses import dataclass
from typing import NamedTuple

from game.advice.insurance import Insurance
from game.engine.rules import Rules
from game.engine.side_bets import Win
from game.solver.side_bets import (
    FLAT_TWENTY_ONE_PLUS_THREE,
    PERFECT_PAIRS,
    TWENTY_ONE_PLUS_THREE,
    SideBet,
)
from guide.stacked_decks import BET

SHOES = (1, 2, 4, 6, 8)


class Line(NamedTuple):
    """`worth` is what it adds to the average result of the usual bet."""

    win: Win
    pays: int
    chance: float
    worth: float


@dataclass(frozen=True, slots=True)
class Odds:
    bet: SideBet
    decks: int

    @property
    def lines(self) -> list[Line]:
        pays, chances = self.bet.pays, self.bet.chances(self.decks)
        return [
            Line(win, pays[win], float(chance), float(BET * pays[win] * chance))
            for win, chance in chances.items()
        ]

    @property
    def wins(self) -> float:
        return float(sum(self.bet.chances(self.decks).values()))

    @property
    def loses(self) -> float:
        return 1 - self.wins

    @property
    def lost(self) -> float:
        return -BET * self.loses

    @property
    def expectation(self) -> float:
        return float(self.bet.expectation(self.decks))

    @property
    def average(self) -> float:
        return BET * self.expectation

    @property
    def per_hundred(self) -> float:
        return 100 * self.average


class Bar(NamedTuple):
    """`length` is out of 100."""

    name: str
    expectation: float
    length: float


@dataclass(frozen=True, slots=True)
class SideBets:
    """`expectation` is the main game's."""

    rules: Rules
    expectation: float

    @property
    def pairs(self) -> Odds:
        return Odds(PERFECT_PAIRS, self.rules.decks)

    @property
    def poker(self) -> Odds:
        return Odds(TWENTY_ONE_PLUS_THREE, self.rules.decks)

    @property
    def flat(self) -> Odds:
        return Odds(FLAT_TWENTY_ONE_PLUS_THREE, self.rules.decks)

    @property
    def bars(self) -> list[Bar]:
        bets = {
            "The main game": self.expectation,
            "Perfect Pairs": self.pairs.expectation,
            "21+3": self.poker.expectation,
            "Insurance": -Insurance(self.rules, BET).loss,
        }
        longest = max(map(abs, bets.values()))
        return [Bar(name, each, 100 * abs(each) / longest) for name, each in bets.items()]

    @property
    def by_decks(self) -> dict[int, list[Odds]]:
        bets = (PERFECT_PAIRS, TWENTY_ONE_PLUS_THREE, FLAT_TWENTY_ONE_PLUS_THREE)
        shoes = sorted({*SHOES, self.rules.decks})
        return {decks: [Odds(bet, decks) for bet in bets] for decks in shoes}
