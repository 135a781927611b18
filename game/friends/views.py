"""/friends/: the two ways to play, one's own tables and challenges, and a code to type."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from game.friends.answers import unknown
from game.friends.challenges.models import Attempt, Challenge
from game.friends.codes import LENGTH, read_code
from game.friends.tables.models import Friend, Table
from game.responses import Request, private
from game.saves.storage import read_saves

MOST_LISTED = 12
NO_CODE = f"That is not a code. One has {LENGTH} letters and digits, such as 7K2M 9XQ4 B8TD."


@private
@require_safe
def index(request: Request) -> HttpResponse:
    if typed := request.GET.get("code", "").strip():
        code = read_code(typed)
        if found := Table.by_code(code) or Challenge.by_code(code):
            return redirect(found.path)
        return unknown(request, "table or challenge", typed, "" if code else NO_CODE)
    mine = {"player": read_saves(request).player_id, "removed": False}
    attempts = Attempt.objects.filter(challenge__day=None, **mine).select_related("challenge")
    seats = Friend.objects.filter(**mine).select_related("table")
    context = {
        "title": "Play with friends",
        "seats": seats.order_by("-table__active_at")[:MOST_LISTED],
        "attempts": attempts.order_by("-joined_at")[:MOST_LISTED],
    }
    return render(request, "friends/index.html", context)
