"""/practice/count/: keep the Hi-Lo count through ten deals. Nothing of it is stored."""

from random import randrange

from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_safe

from game.coach.count_questions import QUESTIONS, CountQuestion, Level, count_question
from game.coach.pages import coach_page, private, read_number
from game.coach.verdict import Verdict
from game.engine import cards
from game.engine.amounts import written
from game.engine.errors import GameError, quoted
from game.engine.notation import plain
from game.felt.words import signed
from game.seat.storage import look

KEYS = "ASDFG"

_LEVEL_NAMES = {
    Level.TWO: "2 cards",
    Level.SIX: "6 cards",
    Level.TWELVE: "12 cards",
    Level.TRUE: "True count",
}


@coach_page
@require_safe
def count_drill(request: HttpRequest) -> HttpResponse:
    params = request.GET
    level, seed = _read_level(params), read_number(params, "seed")
    seed = randrange(10**9) if seed is None else seed
    number = min(max(read_number(params, "question") or 1, 1), QUESTIONS)
    score = min(max(read_number(params, "score") or 0, 0), number - 1)
    asked, answer = count_question(level, seed, number), read_number(params, "answer")
    said, prompt = None, _prompt(asked, level, number)
    spoken = f"{_read_out(asked)}. {prompt}"
    if answer is not None:
        right = asked.accepts(answer)
        said = Verdict(right, "Right" if right else f"Not {signed(answer)}", asked.working)
        score += right
        spoken = f"{said.headline}. {said.text}"
        spoken += f" You got {score} of {QUESTIONS} right." if number == QUESTIONS else ""
    return private(
        request,
        "count",
        "Count drill",
        level=level,
        levels=_LEVEL_NAMES.items(),
        seed=seed,
        number=number,
        questions=QUESTIONS,
        score=score,
        cards=[((card,), cards.hi_lo([card])) for card in asked.cards],
        running=signed(asked.running),
        decks_left=written(asked.decks_left) if level is Level.TRUE else "",
        choices=list(zip(asked.choices, KEYS, strict=True)),
        prompt=prompt,
        verdict=said,
        spoken=spoken,
        keys=look(request).preferences.keys,
    )


def _prompt(asked: CountQuestion, level: Level, number: int) -> str:
    if level is Level.TRUE:
        return "What is the true count, to the nearest whole number?"
    if number == 1:
        return "A fresh shoe starts at 0. What is the running count now?"
    if level is Level.TWO:
        return f"The count was {signed(asked.before)}. What is it now?"
    return "Carry on from your last count. What is it now?"


def _read_out(asked: CountQuestion) -> str:
    if asked.cards:
        return ", ".join(map(cards.name, asked.cards)).capitalize()
    return f"Running count: {signed(asked.running)}. Decks left: {written(asked.decks_left)}"


def _read_level(params: QueryDict) -> Level:
    typed = params.get("level", "")
    try:
        return Level(plain(typed).lower() or Level.TWO)
    except ValueError:
        raise GameError(
            f"There is no level called {quoted(typed)}. The levels are {', '.join(Level)}."
        ) from None
