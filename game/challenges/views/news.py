"""The poll of a challenge played together, and the view for a big screen."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from game.challenges import board, news, stage
from game.challenges.invitation import invitation
from game.challenges.models import Challenge
from game.challenges.views import page
from game.challenges.views.finding import by_code
from game.responses import is_htmx, see_other
from game.seat.storage import look

NO_NEWS, STOP_POLLING = 204, 286
# A page left open stops asking after this long with no sign of anyone.
DESERTED_AFTER = timedelta(hours=3)


@by_code
@require_safe
def poll(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    """With no news it reads one row, takes no lock, and never opens the session."""
    if str(news.seen_of(challenge)) != request.GET.get("seen"):
        return _news(request, challenge)
    deserted = timezone.now() - challenge.active_at > DESERTED_AFTER
    return HttpResponse(status=STOP_POLLING if deserted else NO_NEWS)


def _news(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    if not is_htmx(request):
        return see_other(challenge.path)
    if "screen" in request.GET:
        return render(request, "challenges/_screen.html", _on_screen(request, challenge))
    seat = look(request)
    attempt = page.attempt_of(challenge, seat)
    same_phase = request.GET.get("seen", "").partition("-")[0] == news.seen_of(challenge).phase
    if same_phase and attempt and not attempt.removed:
        return render(request, "challenges/_room.html", stage.room_of(challenge, attempt))
    response = page.answer(request, seat, challenge, attempt, moved=True, unasked=True)
    response["HX-Retarget"] = "#stage"
    return response


@by_code
@require_safe
def screen(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    return render(request, "challenges/screen.html", _on_screen(request, challenge))


def _on_screen(request: HttpRequest, challenge: Challenge) -> dict[str, Any]:
    """What a passer-by may see. Cards come only when the whole room is done with them."""
    context = stage.room_of(challenge, None) | {
        "title": "The big screen",
        "noindex": True,
        "seen": news.seen_of(challenge),
        "invitation": invitation(request, challenge),
        "standings": board.standings(challenge, board.players_of(challenge), None),
    }
    if challenge.revealed:
        context |= stage.laid_out(request, challenge, challenge.round, None)
    return context
