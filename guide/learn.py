"""/guide/learn/. The whole game is in the address: ?hands=stand.hit,stand. is at the third hand."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.engine.errors import GameError
from game.engine.games import POINTS_ROUNDS, START
from game.engine.notation import read_moves
from guide import playing
from guide.lessons import KIND, LESSONS, play_through

TITLE = "Learn blackjack in five minutes"
DESCRIPTION = "A guided first game: eight hands that each teach one idea. No sign-up, no money."


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    page = {"title": TITLE, "description": DESCRIPTION, "lessons": LESSONS}
    try:
        progress = _progress(request.GET.get("hands", "").split("."))
    except GameError as error:
        start = _progress([""]) | {"complaint": f"{error} Here is the first hand again."}
        return render(request, "guide/learn.html", page | start, status=400)
    return render(request, "guide/learn.html", page | progress)


def _progress(typed: list[str]) -> dict[str, Any]:
    rounds = play_through([read_moves(moves) for moves in typed[: len(LESSONS)]])
    plays = [
        playing.show(states, KIND, offered=lesson.offered, dealt=True)
        for lesson, states in zip(LESSONS, rounds, strict=False)
    ]
    state = rounds[-1][-1]
    verdicts = [verdict.right for play in plays for verdict in play.verdicts]
    return {
        "number": len(rounds),
        "lesson": LESSONS[len(rounds) - 1],
        "play": plays[-1],
        "earlier": "".join(f"{','.join(states[-1].moves)}." for states in rounds[:-1]),
        "moves": ",".join(state.moves),
        "balance": state.balance + state.net if state.finished else state.spare,
        "over": len(typed) > len(LESSONS) and state.finished,
        "best_moves": sum(verdicts),
        "all_moves": len(verdicts),
        "start": START[KIND],
        "rounds": POINTS_ROUNDS,
    }
