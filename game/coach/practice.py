"""/practice/: one decision at a time; and the player's own chart."""

from contextlib import suppress
from random import Random
from typing import Any

from django.db.models import Count
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from game.advice.limits import SolverBusyError
from game.advice.solutions import solution_for
from game.coach import backlog, drills, learning, progress, question
from game.coach.drills import Drill
from game.coach.models import Skill
from game.coach.pages import coach_page, private
from game.coach.position import Position
from game.coach.syllabus import cell_of, syllabus
from game.engine.errors import GameError, quoted
from game.engine.games import Kind
from game.engine.notation import plain
from game.engine.rules import READY_MADE, Rules, from_query, names_rules, read_rules
from game.felt.rulebook import rule_lines
from game.seat.seat import Seat
from game.seat.storage import look, seated

GRADING_SECONDS = 2

_DRILL_NAMES = {
    Drill.ALL: "Everything",
    Drill.HARD: "Hard",
    Drill.SOFT: "Soft",
    Drill.PAIRS: "Pairs",
    Drill.MISTAKES: "My mistakes",
}


@coach_page
@require_http_methods(["GET", "HEAD", "POST"])
def practice(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _answer(request)
    seat = look(request)
    return _show(request, seat, request.GET, behind=not _catch_up(request, seat))


@coach_page
@require_safe
def chart(request: HttpRequest) -> HttpResponse:
    seat = look(request)
    behind = not _catch_up(request, seat)
    rules = _read_rules(request.GET, seat)
    solution = solution_for(rules, request)
    lessons, skills = syllabus(solution), learning.skills_of(seat.player_id, rules)
    accuracy, graph = progress.accuracy(seat.player_id, rules)
    return private(
        request,
        "chart",
        "Your chart",
        progress=progress.progress(lessons, skills),
        grids=progress.grids(solution, lessons, skills),
        columns=[column.replace("T", "10") for column in progress.COLUMNS],
        offers=progress.offers(lessons, skills),
        accuracy=accuracy,
        graph=graph,
        behind=behind,
        **_choice_of(rules),
    )


def _answer(request: HttpRequest) -> HttpResponse:
    form = request.POST
    rules, drill = read_rules(form), _read_drill(form)
    position = Position.read(form, rules)
    move = question.read_answer(form.get("move", ""), position.round(rules))
    solution = solution_for(rules, request)
    with seated(request) as seat:
        turn = form.get("turn", "")
        counted = learning.learn_from_drill(seat.player(), rules, solution, position, move, turn)
    query = (
        f"{rules.query}&drill={drill}&{position.query}&move={move}{'' if counted else '&again=1'}"
    )
    if request.headers.get("HX-Request"):
        return _show(request, seat, QueryDict(query))
    return HttpResponseRedirect(f"/practice/?{query}", status=303)


def _show(
    request: HttpRequest, seat: Seat, params: QueryDict, *, behind: bool = False
) -> HttpResponse:
    """The hand that the address names, with its answer if it has one; or else the next hand."""
    rules, drill = _read_rules(params, seat), _read_drill(params)
    position = Position.read(params, rules) if "cards" in params else None
    solution = solution_for(rules, request)
    lessons, skills = syllabus(solution), learning.skills_of(seat.player_id, rules)
    move = None
    if position and "move" in params:
        move = question.read_answer(params.get("move", ""), position.round(rules))
    elif not position and (cell := drills.next_cell(drill, lessons, skills, timezone.now())):
        missed = skills[cell].missed if cell in skills else ""
        position = (
            Position.restored(missed) if missed else drills.deal(rules, lessons[cell], Random())
        )
    hand: dict[str, Any] = {}
    if position:
        state = position.round(rules)
        skill = skills.get(cell_of(solution, state.decision))
        hand["fields"] = position.fields | {"turn": skill.drilled if skill else 0}
        hand["returning"] = bool(skill and skill.missed == position.query)
        hand["question"] = (
            question.answered(request, solution, state, move, Kind.POINTS)
            if move
            else question.asked(state, Kind.POINTS)
        )
    return private(
        request,
        "practice",
        "Practice",
        drill=drill,
        drills=_DRILL_NAMES.items(),
        again="again" in params,
        progress=progress.progress(lessons, skills),
        elsewhere=_misses_elsewhere(seat, rules) if drill is Drill.MISTAKES else [],
        keys=seat.preferences.keys,
        behind=behind,
        **hand,
        **_choice_of(rules),
    )


def _catch_up(request: HttpRequest, seat: Seat) -> bool:
    """Bring in the misses of real games. Rules that must wait their turn hold up no drill."""
    if seat.player_id is None:
        return True
    with suppress(SolverBusyError):
        return backlog.grade_games(seat.player_id, request, GRADING_SECONDS)
    return False


def _read_rules(params: QueryDict, seat: Seat) -> Rules:
    return read_rules(params) if names_rules(params) else seat.rules


def _read_drill(params: QueryDict) -> Drill:
    typed = params.get("drill", "")
    try:
        return Drill(plain(typed).lower() or Drill.ALL)
    except ValueError:
        raise GameError(
            f"There is no drill called {quoted(typed)}. The drills are {', '.join(Drill)}."
        ) from None


def _choice_of(rules: Rules) -> dict[str, Any]:
    lines = rule_lines(rules, Kind.POINTS)
    return {"rules": rules, "ready_made": READY_MADE.values(), "lines": lines}


def _misses_elsewhere(seat: Seat, rules: Rules) -> list[tuple[Rules, int]]:
    missed = (
        Skill.objects.filter(player=seat.player_id).exclude(missed="").exclude(rules=rules.query)
    )
    counts = missed.values_list("rules").annotate(misses=Count("pk")).order_by("-misses", "rules")
    return [(from_query(query), misses) for query, misses in counts[: len(READY_MADE)]]
