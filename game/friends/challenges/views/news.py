"""The poll of a challenge played together, and the view for a big screen."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django_htmx.http import retarget

from game.friends.challenges import joining, room, scoreboard, stage
from game.friends.challenges.models import Challenge
from game.friends.challenges.views import page
from game.friends.challenges.views.page import by_code
from game.friends.invitation import invitation
from game.friends.joining import MOST_TOGETHER
from game.friends.news import NO_NEWS
from game.responses import Request, see_other
from game.saves.storage import read_saves

# The big screen has a layout for up to each of these numbers of players.
SCREEN_SIZES = (8, 16, 36, MOST_TOGETHER, joining.MOST_BY_LINK)


@by_code
@require_safe
def poll(request: Request, challenge: Challenge) -> HttpResponse:
    """With no news it reads one row, takes no lock, and never opens the session."""
    if str(room.seen_of(challenge)) != request.GET.get("seen"):
        return _news(request, challenge)
    return HttpResponse(status=NO_NEWS)


@by_code
@require_safe
def here(request: Request, challenge: Challenge) -> HttpResponse:
    """Every page that the maker has open says so, apart from its poll, which never writes."""
    room.hold(_latest(challenge), read_saves(request).player_id)
    return HttpResponse(status=NO_NEWS)


def _news(request: Request, challenge: Challenge) -> HttpResponse:
    if not request.htmx:
        return see_other(challenge.path)
    if "screen" in request.GET:
        return render(request, "challenges/_screen.html", _on_screen(request, challenge))
    saves = read_saves(request)
    attempt = challenge.attempt_of(saves.player_id)
    same_phase = request.GET.get("seen", "").partition("-")[0] == room.seen_of(challenge).phase
    if same_phase and attempt and not attempt.removed:
        return render(request, "challenges/_room.html", stage.room_of(challenge, attempt))
    response = page.answer(request, saves, challenge, attempt, moved=True, unasked=True)
    return retarget(response, "#stage")


@by_code
@require_safe
def screen(request: Request, challenge: Challenge) -> HttpResponse:
    is_maker = challenge.is_made_by(read_saves(request).player_id)
    context = _on_screen(request, challenge) | {"is_maker": is_maker}
    return render(request, "challenges/screen.html", context)


def _latest(challenge: Challenge) -> Challenge:
    """A room moves on to its rematch as one. By link, some may still be playing the old one."""
    return challenge.latest if challenge.together else challenge


def _on_screen(request: Request, challenge: Challenge) -> dict[str, Any]:
    """What a passer-by may see. Cards come only when the whole room is done with them."""
    challenge = _latest(challenge)
    standings = scoreboard.standings(challenge, list(challenge.players), None)
    context = stage.room_of(challenge, None) | {
        "seen": room.seen_of(challenge),
        "invitation": invitation(request, challenge),
        "standings": standings,
        "room_for": next(size for size in SCREEN_SIZES if size >= len(standings)),
    }
    if challenge.revealed:
        context |= stage.laid_out(request, challenge, challenge.round, None)
    return context
