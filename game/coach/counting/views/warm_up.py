"""/practice/count/: a warm-up of ten deals, with the answers to choose from. It stores nothing."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from game.coach.counting.runs import new_seed, with_a_seed
from game.coach.counting.warm_up import QUESTIONS, CountQuestion, Level, count_question
from game.coach.pages import coach_page, read_choice, read_number, unlisted
from game.coach.verdict import Verdict
from game.display.words import signed
from game.engine import cards
from game.engine.amounts import written
from game.saves.storage import read_saves

KEYS = "ASDFG"

_LEVEL_NAMES = {
    Level.TWO: "2 cards",
    Level.SIX: "6 cards",
    Level.TWELVE: "12 cards",
    Level.TRUE: "True count",
}


@coach_page
@require_safe
def warm_up(request: HttpRequest) -> HttpResponse:
    params = request.GET
    level, seed = read_choice(params, "level", Level), read_number(params, "seed")
    if seed is None:
        return with_a_seed(request)
    number = min(max(read_number(params, "question") or 1, 1), QUESTIONS)
    score = min(max(read_number(params, "score") or 0, 0), number - 1)
    asked, answer = count_question(level, seed, number), read_number(params, "answer")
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
    return unlisted(
        request,
        "counting/warm_up.html",
        "Counting: warm-up",
        drill="drill",
        level=level,
        levels=_LEVEL_NAMES.items(),
        fields={"level": level, **place},
        number=number,
        questions=QUESTIONS,
        score=score,
        cards=[((card,), cards.hi_lo([card])) for card in asked.cards],
        asked=asked,
        final_score=final_score,
        choices=list(zip(asked.choices, KEYS, strict=True)),
        prompt=prompt,
        verdict=said,
        spoken=spoken,
        keys=read_saves(request).preferences.keys,
    )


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
