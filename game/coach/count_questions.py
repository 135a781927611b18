"""The count drill's questions. A seed fixes the shoe, so the address holds the whole drill."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from random import Random

from game.engine.amounts import written
from game.engine.cards import DECK, Card, hi_lo
from game.engine.counting import true_count
from game.engine.shoe import shuffled
from game.felt.words import signed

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
        """A true count halfway between two whole numbers may be called either."""
        return abs(answer - self.exact) <= Fraction(1, 2)

    @property
    def working(self) -> str:
        if self.cards:
            change = hi_lo(self.cards)
            if not change:
                return f"These cards cancel out, so the count stays at {signed(self.running)}."
            cards = f"These cards come to {signed(change)}"
            return f"The count was {signed(self.before)}. {cards}, so it is {signed(self.running)}."
        about = "" if (10 * self.exact).denominator == 1 else "about "
        quotient = f"{float(round(self.exact, 1)):+g}".replace("-", "−") if self.exact else "0"
        return f"{signed(self.running)} divided by {written(self.decks_left)} is {about}{quotient}."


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
    lowest = round(exact) - Random(f"{seed}:{number}").randrange(CHOICES)
    choices = range(lowest, lowest + CHOICES)
    return CountQuestion(cards, running, Fraction(unseen, len(DECK)), exact, choices)
