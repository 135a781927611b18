"""The home page. A newcomer gets one button, and a returning player what waits for them."""

from contextlib import suppress
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.advice.limits import SolverBusyError
from game.advice.solution_cache import solution_for
from game.challenges import days, under_way
from game.coach.course.standing import Course, course
from game.coach.models import Skill
from game.display.vocabulary import Vocabulary, vocabulary_of
from game.engine.formats import Format, Kind
from game.responses import address, private
from game.seat.saved import SavedGame
from game.seat.seat import Seat
from game.seat.storage import look
from game.table.standing import Standing, standing

DESCRIPTION = (
    "Learn blackjack and play it for free. A full guide, exact hints under any rules, "
    "and a coach that says why a move was wrong. Play points only."
)


class GameCard(NamedTuple):
    """It has a `standing` only while the game is under way."""

    slot: str
    href: str
    words: Vocabulary
    format: Format
    pieces: list[str]
    standing: Standing | None


@private
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    days.recall_zone(request)
    seat = look(request)
    games = [_game_card(kind, seat.game(kind)) for kind in Kind]
    misses = Skill.objects.filter(player=seat.player_id).exclude(missed="")
    context = {
        "title": "Learn and play blackjack",
        "description": DESCRIPTION,
        "games": games,
        "waiting": _waiting(games, seat),
        "returning": seat.player_id is not None,
        "seconds_left": days.seconds_left(),
        "streak": days.streak(seat.player_id),
        "daily": seat.player_id and under_way.todays(seat.player_id),
        "attempt": seat.player_id and under_way.unfinished(seat.player_id),
        "course": _course(request, seat),
        "has_misses": seat.player_id is not None and misses.exists(),
    }
    return render(request, "table/home.html", context)


def _game_card(kind: Kind, saved: SavedGame | None) -> GameCard:
    words, stands = vocabulary_of(kind), standing(saved.game) if saved else None
    again = "&again" if saved and saved.game.over else ""
    return GameCard(
        kind.value,
        address("table:play", query=f"game={kind.value}{again}"),
        words,
        kind.format,
        [words.piece_of(size) for size in kind.format.bets],
        stands if stands and stands.under_way else None,
    )


def _waiting(games: list[GameCard], seat: Seat) -> GameCard | None:
    """A hand in play comes first, and then the game that was last on the table."""
    begun = {
        (not each.standing.staked, each.slot != seat.active): each
        for each in games
        if each.standing
    }
    return begun[min(begun)] if begun else None


def _course(request: HttpRequest, seat: Seat) -> Course | None:
    with suppress(SolverBusyError):
        if seat.player_id:
            return course(seat.player_id, solution_for(seat.rules, request))
    return None
