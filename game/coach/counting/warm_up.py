"""The warm-up's questions. A seed fixes the shoe, so the address holds the whole drill."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from math import floor
from random import Random

from game.advice import figures
from game.display.words import signed
from game.engine.amounts import written
from game.engine.cards import DECK, Card, hi_lo
from game.engine.counting import true_count
from game.engine.shoe import shuffled

DECKS = 6
QUESTIONS = 10
CHOICES = 5


class Level(StrEnum):
    TWO = "2"
    SIX = "6"
    TWELVE = "12"
    TRUE = "true"


@dataclass(frozen=True, slots=True)
class CountQuestion:
    """`running` takes in the new `cards`. `exact` is the answer before any rounding."""

    cards: tuple[Card, ...]
    running: int
    decks_left: Fraction
    exact: Fraction
    choices: range

    @property
    def before(self) -> int:
        return self.running - hi_lo(self.cards)

    def accepts(self, answer: int) -> bool:
        """A true count is rounded down, as it is to use an index."""
        return answer == floor(self.exact)

    @property
    def working(self) -> str:
        running, change = signed(self.running), hi_lo(self.cards)
        if change:
            return (
                f"The count was {signed(self.before)}. "
                f"These cards come to {signed(change)}, so it is {running}."
            )
        if self.cards:
            return f"These cards cancel out, so the count stays at {running}."
        return division(self.running, self.decks_left)


def division(running: int, decks_left: Fraction) -> str:
    exact = running / decks_left
    sum_done = f"{signed(running)} divided by {written(decks_left)}"
    if exact.denominator == 1:
        return f"{sum_done} is {signed(exact)}."
    quotient = figures.signed(float(exact), 2).removesuffix("0")
    return f"{sum_done} is {quotient}, which rounds down to {signed(floor(exact))}."


def count_question(level: Level, seed: int, number: int) -> CountQuestion:
    """`number` runs from 1 to `QUESTIONS`. For the true count, half a deck passes each time."""
    shoe = shuffled(DECKS, str(seed))
    at_once = len(DECK) // 2 if level is Level.TRUE else int(level)
    seen = shoe[: number * at_once]
    running, unseen = hi_lo(seen), len(shoe) - len(seen)
    if level is Level.TRUE:
        cards, exact = shoe[:0], true_count(running, unseen)
    else:
        cards, exact = seen[-at_once:], Fraction(running)
    lowest = floor(exact) - Random(f"{seed}:{number}").randrange(CHOICES)
    choices = range(lowest, lowest + CHOICES)
    return CountQuestion(cards, running, Fraction(unseen, len(DECK)), exact, choices)
