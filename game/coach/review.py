"""/review/: a game or a sitting, graded; and any one decision of it, to try again."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from game.advice.solutions import solution_for
from game.advice.why import explain
from game.coach import backlog, question
from game.coach.commentary import mistakes_page, rounds_page
from game.coach.marking import cards_seen
from game.coach.pages import coach_page, private, read_number
from game.coach.sittings import Scope, name_of, stretch_of
from game.coach.summary import summary
from game.coach.wording import facing
from game.engine.cards import Card
from game.engine.games import Kind
from game.engine.notation import plain
from game.engine.round import Round
from game.engine.rules import from_query
from game.felt import words
from game.felt.words import doing
from game.records import models as records
from game.seat.seat import Seat
from game.seat.storage import look

# After this long a review says how far it has got, and goes on when it is opened again.
GRADING_SECONDS = 20


@coach_page
@require_safe
def review(request: HttpRequest, game_id: str = "") -> HttpResponse:
    seat, params = look(request), request.GET
    whole = plain(params.get("all", "")).lower() not in ("", "0", "no", "false")
    scope = Scope(whole, read_number(params, "sitting"))
    pages = read_number(params, "page") or 1, read_number(params, "mistakes") or 1
    game = _game(seat, game_id)
    if game and not backlog.grade_game(game, request, GRADING_SECONDS):
        done, rounds = game.graded.count(), game.rounds.count()
        return private(request, "grading", "Grading your game", done=done, rounds=rounds)
    stretch = game and stretch_of(game, scope)
    if not (game and stretch):
        return private(request, "nothing_yet", "Review")
    rules = from_query(get_object_or_404(game.rounds, number=stretch.last.number).rules)
    return private(
        request,
        "review",
        "Review",
        address=f"/review/{game.id.hex}/",
        scope="all=1" if stretch.whole else f"sitting={stretch.first.number}",
        name=name_of(stretch),
        game_name=words.GAME_NAMES[stretch.kind],
        kind=stretch.kind,
        rules=rules,
        stretch=stretch,
        reloaded=game.reloads.filter(
            after_round__gte=stretch.first.number, after_round__lt=stretch.last.number
        ).exists(),
        summary=summary(stretch),
        rounds=rounds_page(stretch, pages[0]),
        mistakes=mistakes_page(stretch, pages[1]),
    )


@coach_page
@require_safe
def try_again(request: HttpRequest, game_id: str, number: str, step: str) -> HttpResponse:
    """An answer here changes nothing: the round stays as it was played."""
    seat = look(request)
    record, state, seen = _decision(seat, game_id, int(number), int(step))
    kind = Kind(record.game.kind)
    shown = question.asked(state, kind)
    if "move" in request.GET:
        move = question.read_answer(request.GET.get("move", ""), state)
        solution = solution_for(state.rules, request)
        shown = question.answered(request, solution, state, move, kind, seen)
    return private(
        request,
        "try_again",
        "Try it again",
        question=shown,
        keys=seat.preferences.keys,
        number=record.number,
        rules=state.rules,
        played=doing(record.move_list[int(step) - 1], kind),
        back=_review_of(record),
    )


@coach_page
@require_safe
def why(request: HttpRequest, game_id: str, number: str, step: str) -> HttpResponse:
    record, state, seen = _decision(look(request), game_id, int(number), int(step))
    solution, kind = solution_for(state.rules, request), Kind(record.game.kind)
    return private(
        request,
        "why",
        facing(state.decision),
        why=explain(solution, state.decision, bet=state.bet, kind=kind, seen=seen, request=request),
        cards=state.hand.cards,
        up=[state.up],
        number=record.number,
        back=_review_of(record),
    )


def _game(seat: Seat, game_id: str) -> records.Game | None:
    """None for a game of the visitor's own that has not been dealt yet."""
    saved = {kind: each.id for kind in Kind if (each := seat.game(kind))}
    wanted = UUID(game_id) if game_id else saved.get(seat.active)
    if wanted is None:
        return None
    game = records.Game.objects.filter(pk=wanted, player=seat.player_id).first()
    if game is None and game_id and wanted not in saved.values():
        raise Http404
    return game


def _decision(
    seat: Seat, game_id: str, number: int, step: int
) -> tuple[records.Round, Round, tuple[Card, ...] | None]:
    """The round, its state before that move, and the cards seen if counting was on."""
    rounds = records.Round.objects.filter(game=UUID(game_id), game__player=seat.player_id)
    record = get_object_or_404(rounds.select_related("game"), number=number)
    if not 1 <= step <= len(record.move_list):
        raise Http404
    state = record.steps()[step - 1]
    return record, state, cards_seen(record, state) if record.counted >> step - 1 & 1 else None


def _review_of(record: records.Round) -> str:
    sitting = f"?sitting={record.number}" if record.game.kind == Kind.CHIPS else ""
    return f"/review/{record.game_id.hex}/{sitting}"
