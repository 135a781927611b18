"""/review/: a game or a sitting, graded; and any one decision of it, to try again."""

import re
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from game.coach import backlog, question
from game.coach.graded_rounds import count_at, discards_before
from game.coach.pages import coach_page
from game.coach.review.moves import counted_moves, mistakes_page, rounds_page
from game.coach.review.stretch import stretch_of
from game.coach.review.summary import bets_by_count, summary
from game.coach.verdict import Position
from game.display.vocabulary import vocabulary_of
from game.engine.game_types import GameType
from game.engine.moves import Move
from game.engine.rules import from_query
from game.forms import Form, Typed, read_number, says_yes
from game.records import models as records
from game.responses import address
from game.saves.saves import Saves
from game.saves.storage import read_saves

# After this long a review says how far it has got, and opens itself again to go on.
GRADING_SECONDS = 4

_PLACE = re.compile(r"(all|sitting)=[0-9]{1,9}&page=[0-9]{1,9}&mistakes=[0-9]{1,9}#[a-z0-9-]{1,20}")


class ReviewForm(Form):
    all = Typed(says_yes)
    sitting = Typed(read_number, "sitting", default=None)
    page = Typed(read_number, "page", default=1)
    mistakes = Typed(read_number, "mistakes", default=1)


@coach_page
@require_safe
def review(request: HttpRequest, game_id: str = "") -> HttpResponse:
    wanted, game = ReviewForm.read(request.GET), _game(read_saves(request), game_id)
    if game and not backlog.grade_game(game, request, GRADING_SECONDS):
        done, rounds = game.graded.count(), game.rounds.count()
        page = render(request, "review/grading.html", {"done": done, "rounds": rounds})
        page["Refresh"] = 1
        return page
    stretch = game and stretch_of(game, wanted.sitting, whole=wanted.all)
    if not (game and stretch):
        return render(request, "review/nothing_yet.html")
    listed, mistakes = rounds_page(stretch, wanted.page), mistakes_page(stretch, wanted.mistakes)
    rules = from_query(get_object_or_404(game.rounds, number=stretch.last.number).rules)
    context = {
        "game_id": game.id.hex,
        "table": address("table:play", query=f"game={game.type}"),
        "words": stretch.words,
        "rules": rules,
        "stretch": stretch,
        "reloaded": game.reloads.filter(
            after_round__gte=stretch.first.number, after_round__lt=stretch.last.number
        ).exists(),
        "summary": summary(stretch),
        "bets": bets_by_count(stretch),
        "counted": counted_moves(stretch),
        "rounds": listed,
        "mistakes": mistakes,
        "place": f"{stretch.scope}&page={listed.number}&mistakes={mistakes.number}",
    }
    return render(request, "review/review.html", context)


@coach_page
@require_safe
def try_again(request: HttpRequest, game_id: str, number: str, step: str) -> HttpResponse:
    """An answer here changes nothing: the round stays as it was played."""
    saves = read_saves(request)
    record, position, played = _decision(saves, game_id, int(number), int(step))
    state, count = position.state, position.count
    words = vocabulary_of(GameType(record.game.type))
    shown = question.asked(state, words)
    if "move" in request.GET:
        move = question.read_answer(request.GET.get("move", ""), state)
        shown = question.answered(request, position, move, words)
    context = {
        "title": "Try it again",
        "question": shown,
        "true_count": count.rounded if count and state.rules.can_be_counted else "",
        "keys": saves.preferences.keys,
        "number": record.number,
        "rules": state.rules,
        "played": words.doing(played),
        "back": _way_back(request, record),
        "here": request.GET.get("back", ""),
    }
    return render(request, "review/try_again.html", context)


@coach_page
@require_safe
def why(request: HttpRequest, game_id: str, number: str, step: str) -> HttpResponse:
    record, position, played = _decision(read_saves(request), game_id, int(number), int(step))
    words = vocabulary_of(GameType(record.game.type))
    context = {
        "title": position.name,
        "why": position.why(words, played, request),
        "cards": position.state.hand.cards,
        "up": [position.state.up],
        "game_id": game_id,
        "number": record.number,
        "step": step,
        "back": _way_back(request, record),
        "here": request.GET.get("back", ""),
    }
    return render(request, "review/why.html", context)


def _game(saves: Saves, game_id: str) -> records.Game | None:
    """None for a game of the visitor's own that has not been dealt yet."""
    saved = {each.game.type: each.id for each in saves.games}
    wanted = UUID(game_id) if game_id else saved.get(saves.active)
    if wanted is None:
        return None
    game = records.Game.objects.filter(pk=wanted, player=saves.player_id).first()
    if game is None and game_id and wanted not in saved.values():
        raise Http404
    return game


def _decision(
    saves: Saves, game_id: str, number: int, step: int
) -> tuple[records.Round, Position, Move]:
    rounds = records.Round.objects.filter(game=UUID(game_id), game__player=saves.player_id)
    record = get_object_or_404(rounds.select_related("game"), number=number)
    if not 1 <= step <= len(turns := record.turns()):
        raise Http404
    state, move = turns[step - 1]
    return record, Position(state, count_at(record, state, discards_before(record))), move


def _way_back(request: HttpRequest, record: records.Round) -> str:
    """To the very page and place of the review that the link to here was on."""
    page = address("review:review", record.game_id.hex)
    if _PLACE.fullmatch(place := request.GET.get("back", "")):
        return f"{page}?{place}"
    endless = GameType(record.game.type).format.endless
    return f"{page}?sitting={record.number}#mistakes" if endless else f"{page}#mistakes"
