"""/daily/: ten picked hands. Looking stores nothing: the day's first deal makes them."""

from datetime import date

from django.http import Http404, HttpResponse
from django.views.decorators.http import require_safe
from django_htmx.http import replace_url

from game.friends.challenges import days, making
from game.friends.challenges.models import Attempt, Challenge
from game.friends.challenges.views import page
from game.responses import Request, address, private, with_form
from game.saves.storage import read_saves


@private
@with_form
def daily(request: Request, day: str = "") -> HttpResponse:
    days.recall_zone(request)
    wanted = _read_day(day) if day else days.today()
    if request.method == "POST":
        # Past midnight, the bare address would be the next day's.
        challenge = making.daily(wanted)
        onward = address("challenges:daily") if wanted == days.today() else challenge.path
        return replace_url(page.take_move(request, challenge, onward), onward)
    saves = read_saves(request)
    challenge = _to_look_at(wanted)
    unfinished = Attempt.objects.filter(
        player=saves.player_id, challenge__day=wanted - days.DAY, marks=""
    )
    return page.answer(
        request,
        saves,
        challenge,
        challenge.attempt_of(saves.player_id),
        left_over=not day and unfinished.exists(),
        undated=not day,
    )


@private
@require_safe
def one_round(request: Request, day: str, number: str) -> HttpResponse:
    return page.earned_round(request, _to_look_at(_read_day(day)), int(number))


def _to_look_at(day: date) -> Challenge:
    return Challenge.objects.filter(day=day).first() or making.Terms().unsaved(day=day)


def _read_day(typed: str) -> date:
    try:
        day = date.fromisoformat(typed)
    except ValueError:
        raise Http404 from None
    if not days.has_begun(day):
        raise Http404
    return day
