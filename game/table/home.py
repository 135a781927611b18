"""The home page: play, continue, learn."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from game.engine.amounts import written
from game.engine.games import POINTS_ROUNDS, START, Kind
from game.seat.storage import look
from game.table.standing import standing

DESCRIPTION = (
    "Learn blackjack and play it for free. A full guide, exact hints under any rules, "
    "and a coach that says why a move was wrong. Play points only."
)


@require_safe
@cache_control(private=True, no_cache=True)
def home(request: HttpRequest) -> HttpResponse:
    seat = look(request)
    games = {
        kind.value: {"start": written(START[kind]), "standing": saved and standing(saved.game)}
        for kind in Kind
        for saved in [seat.game(kind)]
    }
    page = {"title": "Learn and play blackjack", "description": DESCRIPTION}
    return render(request, "table/home.html", page | games | {"rounds": POINTS_ROUNDS})
