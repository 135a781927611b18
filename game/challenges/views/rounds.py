"""One round of a challenge, with what everyone did, for a visitor who has earned it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from game.challenges import board, stage
from game.challenges.models import Challenge
from game.challenges.views.page import attempt_of
from game.coach.pages import unlisted
from game.saves.storage import read_saves


def one_round(request: HttpRequest, challenge: Challenge, number: int) -> HttpResponse:
    if not 1 <= number <= challenge.length:
        raise Http404
    attempt = attempt_of(challenge, read_saves(request))
    known = board.earned(challenge, attempt)
    if attempt is None or attempt.removed or number not in known:
        return redirect(challenge.path)
    return unlisted(
        request,
        "challenges/one_round.html",
        f"Round {number}",
        challenge=challenge,
        is_maker=challenge.is_made_by(attempt.player_id),
        before=challenge.round_path(number - 1) if number > 1 else "",
        after=challenge.round_path(number + 1) if number + 1 in known else "",
        **stage.laid_out(request, challenge, number, attempt),
    )
