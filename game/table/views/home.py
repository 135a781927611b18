"""The home page. A newcomer gets one button, and a returning player what waits for them."""

from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from game.advice.heavy_work import BusyError
from game.coach.course.progress import Course, course
from game.coach.models import Skill
from game.display.vocabulary import Vocabulary, vocabulary_of
from game.engine.game_types import Format, GameType
from game.friends.challenges import days
from game.friends.challenges.models import Attempt
from game.friends.tables.models import Table
from game.responses import address, private
from game.saves.saved_game import SavedGame
from game.saves.saves import Saves
from game.saves.storage import read_saves
from game.table.views.new_game import Standing, standing

STALE_AFTER = timedelta(days=7)
EVENING = timedelta(hours=12)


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
    games = [_game_card(each, saves.game(each)) for each in GameType]
    misses = Skill.objects.filter(player=saves.player_id).exclude(missed="")
    context = {
        "games": games,
        "waiting": _waiting(games, saves),
        "returning": saves.player_id is not None,
        "seconds_left": days.seconds_left(),
        "streak": days.streak(saves.player_id),
        "daily": saves.player_id and _todays_daily(saves.player_id),
        "attempt": saves.player_id and _unfinished_challenge(saves.player_id),
        "friends_table": saves.player_id and _open_table(saves.player_id),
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
            return course(saves.player_id, saves.rules, request)
    return None


def _todays_daily(player_id: int) -> Attempt | None:
    return Attempt.objects.filter(player=player_id, challenge__day=days.today()).first()


def _unfinished_challenge(player_id: int) -> Attempt | None:
    """The latest challenge that still has a round for this player."""
    waiting = Attempt.objects.filter(
        player=player_id,
        removed=False,
        hosts=False,
        finished__lt=F("challenge__length"),
        challenge__day=None,
        challenge__closed=False,
        challenge__active_at__gt=timezone.now() - STALE_AFTER,
    ).exclude(challenge__revealed=True, challenge__round=F("challenge__length"))
    return waiting.select_related("challenge").order_by("joined_at").last()


def _open_table(player_id: int) -> Table | None:
    theirs = Table.objects.filter(friends__player=player_id, friends__removed=False)
    lately = theirs.filter(closed=False, finished=False, active_at__gt=timezone.now() - EVENING)
    return lately.order_by("active_at").last()
