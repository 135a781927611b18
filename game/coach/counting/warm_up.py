"""/practice/count/: a warm-up of ten deals. A seed fixes the shoe, so nothing is stored."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from math import floor
from random import Random

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.coach.counting.runs import RunForm, new_seed, with_a_seed
from game.coach.pages import coach_page
from game.coach.verdict import Verdict
from game.display.words import signed
from game.engine import cards
from game.engine.amounts import written
from game.engine.cards import DECK, Card, hi_lo
from game.engine.counting import true_count
from game.engine.shoe import shuffled
from game.forms import Typed, read_choice, read_number
from game.saves.storage import read_saves

DECKS = 6
QUESTIONS = 10
CHOICES = 5

KEYS = "ASDFG"


class Level(StrEnum):
    TWO = "2"
    SIX = "6"
    TWELVE = "12"
    TRUE = "true"


_LEVEL_NAMES = {
    Level.TWO: "2 cards",
    Level.SIX: "6 cards",
    Level.TWELVE: "12 cards",
    Level.TRUE: "True count",
}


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
    quotient = signed(float(exact), 2).removesuffix("0")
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


class WarmUpForm(RunForm):
    level = Typed(read_choice, "level", Level)
    question = Typed(read_number, "question", default=1)
    score = Typed(read_number, "score", default=0)
    answer = Typed(read_number, "answer", default=None)


@coach_page
@require_safe
def warm_up(request: HttpRequest) -> HttpResponse:
    form = WarmUpForm.read(request.GET)
    level, seed = form.level, form.seed
    if seed is None:
        return with_a_seed(request)
    number = min(max(form.question, 1), QUESTIONS)
    score = min(max(form.score, 0), number - 1)
    asked, answer = count_question(level, seed, number), form.answer
    said, prompt, final_score = None, _prompt(asked, level, number), ""
    spoken = f"{_read_out(asked)}. {prompt}"
    place = {"seed": seed, "score": score, "question": number}
    if answer is not None:
        right = asked.accepts(answer)
        said = Verdict(right, "Right" if right else f"Not {signed(answer)}", asked.working)
        score += right
        place |= {"score": score, "question": number + 1}
        if number == QUESTIONS:
            place, final_score = {"seed": new_seed()}, f"You got {score} of {QUESTIONS} right."
        spoken = f"{said} {final_score}"
    context = {
        "title": "Counting: warm-up",
        "drill": "drill",
        "level": level,
        "levels": _LEVEL_NAMES.items(),
        "fields": {"level": level, **place},
        "number": number,
        "questions": QUESTIONS,
        "score": score,
        "cards": [((card,), cards.hi_lo([card])) for card in asked.cards],
        "asked": asked,
        "final_score": final_score,
        "choices": list(zip(asked.choices, KEYS, strict=True)),
        "prompt": prompt,
        "verdict": said,
        "spoken": spoken,
        "keys": read_saves(request).preferences.keys,
    }
    return render(request, "counting/warm_up.html", context)


def _prompt(asked: CountQuestion, level: Level, number: int) -> str:
    if level is Level.TRUE:
        return "What is the true count, rounded down?"
    if number == 1:
        return "A fresh shoe starts at 0. What is the running count now?"
    if level is Level.TWO:
        return f"The count was {signed(asked.before)}. What is it now?"
    return "Carry on from your last count. What is it now?"


def _read_out(asked: CountQuestion) -> str:
    if asked.cards:
        return ", ".join(map(cards.name, asked.cards)).capitalize()
    return f"Running count: {signed(asked.running)}. Decks left: {written(asked.decks_left)}"
