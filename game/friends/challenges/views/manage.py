"""/challenge/<code>/manage/: the maker removes a player, closes it, and takes its results."""

import csv
import io
from collections.abc import Collection, Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from game.friends.challenges import joining, room, scoreboard
from game.friends.challenges.models import Attempt, Challenge
from game.friends.challenges.rounds import Played
from game.friends.challenges.scoreboard import Standing
from game.friends.challenges.views.page import by_code
from game.responses import see_other, with_form
from game.saves.storage import open_saves, read_saves

COLUMNS = ("name", "place", "played", "score", "cost_of_mistakes", "points")


@by_code
@with_form
def manage(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    if (maker := _maker(request, challenge)) is None:
        return redirect(challenge.path)
    if request.method == "POST":
        with open_saves(request):
            _change(request, challenge.locked())
        return see_other(request.path)
    standings = scoreboard.standings(challenge, list(challenge.players), maker)
    context = {
        "challenge": challenge,
        "is_maker": True,
        "standings": standings,
        "misses": scoreboard.most_missed(challenge, standings, maker),
        "held_back": len(scoreboard.earned(challenge, maker)) < challenge.length,
    }
    return render(request, "challenges/manage.html", context)


@by_code
@require_safe
def results(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    if (maker := _maker(request, challenge)) is None:
        return redirect(challenge.path)
    standings = scoreboard.standings(challenge, list(challenge.players), maker)
    text = as_csv(standings, scoreboard.earned(challenge, maker))
    # With its mark of UTF-8, a spreadsheet reads names in any script.
    response = HttpResponse(text.encode("utf-8-sig"), "text/csv; charset=utf-8")
    response["Content-Disposition"] = str(content_disposition_header(True, "upcard-challenge.csv"))
    return response


def as_csv(standings: Sequence[Standing], rounds: Collection[int]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow([*COLUMNS, *(f"round_{number}" for number in rounds)])
    for row in standings:
        points = row.points.replace("−", "-").replace("+", "")
        figures = row.place, row.played, row.score, row.cost.replace(",", ""), points
        marks = (_mark(row.rounds.get(number)) for number in rounds)
        writer.writerow([_as_text(row.attempt.name), *figures, *marks])
    return text.getvalue()


def _maker(request: HttpRequest, challenge: Challenge) -> Attempt | None:
    saves = read_saves(request)
    return challenge.attempt_of(saves.player_id) if challenge.is_made_by(saves.player_id) else None


def _change(request: HttpRequest, challenge: Challenge) -> None:
    removed = request.POST.get("remove", "")
    if "close" in request.POST:
        challenge.closed = True
        room.announce(challenge)
    elif removed.isascii() and removed.isdigit() and len(removed) < 18:
        joining.remove(challenge, int(removed))
        messages.success(request, "That player is removed, and cannot join again.")


def _mark(played: Played | None) -> str:
    return "" if played is None else "right" if played.right else "wrong"


def _as_text(name: str) -> str:
    """A spreadsheet would run =1+1, and make a number of 007 or a date of May 4."""
    return name if name[0].isalpha() and not any(map(str.isdigit, name)) else f"'{name}"
