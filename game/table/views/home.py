"""The home page. A newcomer gets one button, and a returning player what waits for them."""

from contextlib import suppress
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.advice.heavy_work import BusyError
from game.advice.solution_cache import solution_for
from game.challenges import days, under_way
from game.coach.course.standing import Course, course
from game.coach.models import Skill
from game.display.vocabulary import Vocabulary, vocabulary_of
from game.engine.game_types import Format, GameType
from game.responses import address, private
from game.saves.saved_game import SavedGame
from game.saves.saves import Saves
from game.saves.storage import read_saves
from game.table.standing import Standing, standing

DESCRIPTION = (
    "Learn blackjack and play it for free. A full guide, exact hints under any rules, "
    "and a coach that says why a move was wrong. Play points only."
)


class GameCard(NamedTuple):
    """It has a `standing` only while the game is under way."""

    game_type: str
    href: str
    words: Vocabulary
    format: Format
    pieces: list[str]
    standing: Standing | None


@private
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    days.recall_zone(request)
    saves = read_saves(request)
    games = [_game_card(game_type, saves.game(game_type)) for game_type in GameType]
    misses = Skill.objects.filter(player=saves.player_id).exclude(missed="")
    context = {
        "title": "Learn and play blackjack",
        "description": DESCRIPTION,
        "games": games,
        "waiting": _waiting(games, saves),
        "returning": saves.player_id is not None,
        "seconds_left": days.seconds_left(),
        "streak": days.streak(saves.player_id),
        "daily": saves.player_id and under_way.todays(saves.player_id),
        "attempt": saves.player_id and under_way.unfinished(saves.player_id),
        "course": _course(request, saves),
        "has_misses": saves.player_id is not None and misses.exists(),
    }
    return render(request, "table/home.html", context)


def _game_card(game_type: GameType, saved: SavedGame | None) -> GameCard:
    words, stands = vocabulary_of(game_type), standing(saved.game) if saved else None
    again = "&again" if saved and saved.game.over else ""
    return GameCard(
        game_type.value,
        address("table:play", query=f"game={game_type.value}{again}"),
        words,
        game_type.format,
        [words.piece_of(size) for size in game_type.format.bets],
        stands if stands and stands.under_way else None,
    )


def _waiting(games: list[GameCard], saves: Saves) -> GameCard | None:
    """A hand in play comes first, and then the game that was last on the table."""
    begun = {
        (not each.standing.staked, each.game_type != saves.active): each
        for each in games
        if each.standing
    }
    return begun[min(begun)] if begun else None


def _course(request: HttpRequest, saves: Saves) -> Course | None:
    with suppress(BusyError):
        if saves.player_id:
            return course(saves.player_id, solution_for(saves.rules, request))
    return None
