"""The tray drill's questions: how many decks are left, and so what is the true count?"""

from dataclasses import dataclass
from fractions import Fraction
from math import floor
from random import Random

from game.coach.counting.warm_up import division
from game.display.tray import Tray, tray
from game.display.words import signed
from game.engine.amounts import written
from game.engine.cards import DECK
from game.engine.rules import Rules

QUESTIONS = 10


@dataclass(frozen=True, slots=True)
class TrayQuestion:
    decks: int
    discards: int
    running: int

    @property
    def tray(self) -> Tray:
        return tray(self.discards, self.decks)

    @property
    def left(self) -> Fraction:
        return self.decks - Fraction(self.discards, len(DECK))

    @property
    def nearest(self) -> Fraction:
        return max(Fraction(round(2 * self.left), 2), Fraction(1, 2))

    def judges_decks(self, said: Fraction) -> bool:
        """Either of the half decks that the truth lies between."""
        return said > 0 and abs(said - self.left) < Fraction(1, 2)

    def judges_count(self, said: int, decks_said: Fraction) -> bool:
        fair = (self.left, self.nearest, *([decks_said] if self.judges_decks(decks_said) else []))
        return said in {floor(self.running / decks) for decks in fair}

    def working(self, said: int, decks_said: Fraction) -> str:
        usable = self.judges_decks(decks_said) and decks_said.denominator <= 2
        decks = decks_said if usable else self.nearest
        text = f"The decks left are about {written(decks)}. {division(self.running, decks)}"
        if said != floor(self.running / decks) and self.judges_count(said, decks_said):
            return f"{text} By eye, your {signed(said)} is close enough."
        return text


def tray_question(rules: Rules, seed: int, number: int) -> TrayQuestion:
    """A shoe of the player's own size, or six decks if theirs is too small to judge."""
    random, decks = Random(f"{seed}:{number}"), rules.decks if rules.decks > 2 else 6
    discards = random.randrange(len(DECK) // 2, (decks - 1) * len(DECK))
    left = decks - discards / len(DECK)
    return TrayQuestion(decks, discards, round(random.uniform(-3, 6) * left) or 3)
