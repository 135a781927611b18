"""What the challenges' views share: find one by its code, take a form, and answer."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string

from game.advice.solution_cache import solution_for
from game.engine.errors import GameError, MoveError
from game.engine.notation import plain, read_move
from game.friends.answers import by_code_of
from game.friends.challenges import days, playing, room, scoreboard, stage
from game.friends.challenges.models import Attempt, Challenge
from game.responses import Request, see_other, token_for_reply, wants_json
from game.saves.saves import Saves
from game.saves.storage import open_saves, read_saves

by_code = by_code_of(Challenge)


def take_move(request: Request, challenge: Challenge, onward: str) -> HttpResponse:
    """As at the table, a stale form changes nothing, and gets the page as it is."""
    solution, form = solution_for(challenge.rule_set, request), request.POST
    moved, error = False, ""
    with open_saves(request) as saves:
        challenge = challenge.locked() if challenge.code else challenge
        attempt = challenge.attempt_of(saves.player_id)
        current = form.get("revision") == playing.revision(challenge, attempt)
        word = plain(form.get("move", "")).lower()
        if challenge.day and attempt is None and current and word == "deal":
            attempt = days.begin(challenge, challenge.day, saves.player())
        try:
            if current and attempt and not attempt.removed:
                if challenge.closed:
                    raise MoveError("This challenge is closed.")
                if "move_on" in form:
                    playing.move_on(challenge, attempt)
                elif word == "deal":
                    playing.deal(challenge, attempt)
                else:
                    playing.play(challenge, attempt, read_move(word), solution)
                moved = True
        except GameError as refusal:
            error = str(refusal)
    if error or request.htmx or wants_json(request):
        return answer(request, saves, challenge, attempt, moved=moved, error=error)
    last = attempt and attempt.finished == challenge.length and not challenge.together
    return see_other(f"{onward}?verdict" if last else onward)


def answer(
    request: Request,
    saves: Saves,
    challenge: Challenge,
    attempt: Attempt | None,
    *,
    moved: bool = False,
    error: str = "",
    **extra: Any,
) -> HttpResponse:
    status = 400 if error else 200
    if wants_json(request):
        return JsonResponse(
            {"error": error} if error else stage.as_json(challenge, attempt), status=status
        )
    room.come_back(challenge, attempt)
    room.hold(challenge, saves.player_id)
    lingering = request.method == "POST" or "verdict" in request.GET
    context = stage.shown(request, challenge, attempt, moved=moved, lingering=lingering)
    context |= {"error": error, "preferences": saves.preferences, **extra}
    if challenge.day and "scene" not in context:
        context["streak"] = days.streak(saves.player_id)
    if not request.htmx:
        template = "challenges/daily.html" if challenge.day else "challenges/challenge.html"
        return render(request, template, context, status=status)
    context["csrf_token"] = token_for_reply(request)
    return HttpResponse(render_to_string("challenges/_changes.html", context), status=status)


def earned_round(request: HttpRequest, challenge: Challenge, number: int) -> HttpResponse:
    """One round, with what everyone did, for a visitor who has earned it."""
    if not 1 <= number <= challenge.length:
        raise Http404
    attempt = challenge.attempt_of(read_saves(request).player_id)
    known = scoreboard.earned(challenge, attempt)
    if attempt is None or attempt.removed or number not in known:
        return redirect(challenge.path)
    context = {
        "title": f"Round {number}",
        "challenge": challenge,
        "is_maker": challenge.is_made_by(attempt.player_id),
        "before": challenge.round_path(number - 1) if number > 1 else "",
        "after": challenge.round_path(number + 1) if number + 1 in known else "",
        **stage.laid_out(request, challenge, number, attempt),
    }
    return render(request, "challenges/one_round.html", context)
