"""/practice/: one decision at a time; and the player's own chart."""

from contextlib import suppress
from typing import NamedTuple

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from game.advice.limits import SolverBusyError
from game.advice.solution_cache import solution_for
from game.coach import backlog
from game.coach.models import Skill
from game.coach.pages import coach_page, read_choice, unlisted
from game.coach.practice import progress, sitting_page
from game.coach.practice.drills import Drill, FreeDrill
from game.coach.skills import skills_of
from game.coach.syllabus import syllabus
from game.display.vocabulary import POINTS
from game.engine.rules import READY_MADE, Rules, from_query
from game.responses import address, sent, with_form
from game.seat.my_rules import rules_asked
from game.seat.seat import Seat
from game.seat.storage import look

GRADING_SECONDS = 2

_DRILL_NAMES = {
    Drill.ALL: "Everything",
    Drill.HARD: "Hard",
    Drill.SOFT: "Soft",
    Drill.PAIRS: "Pairs",
    Drill.MISTAKES: "My mistakes",
}


class Waiting(NamedTuple):
    """The misses still to put right under other rules."""

    rules: str
    misses: int
    href: str


@coach_page
@with_form
def practice(request: HttpRequest) -> HttpResponse:
    seat, posted = look(request), request.method == "POST"
    drill = read_choice(sent(request), "drill", Drill)
    rules = rules_asked(request, seat)
    behind = not (posted or _catch_up(request, seat))
    programme = FreeDrill(solution_for(rules, request), drill)
    elsewhere = _misses_elsewhere(seat, rules) if drill is Drill.MISTAKES else []
    extra = {"drills": _DRILL_NAMES.items(), "elsewhere": elsewhere, "behind": behind}
    if posted:
        return sitting_page.take_answer(request, programme, **extra)
    here = Skill.objects.filter(player=seat.player_id, rules=rules.stored).exclude(missed="")
    if elsewhere and not (request.GET.keys() & {"cards", "ended"} or here.exists()):
        return redirect(elsewhere[0].href)
    return sitting_page.show(request, seat, programme, request.GET, **extra)


@coach_page
@require_safe
def chart(request: HttpRequest) -> HttpResponse:
    seat = look(request)
    behind = not _catch_up(request, seat)
    rules = rules_asked(request, seat)
    solution = solution_for(rules, request)
    topics, skills = syllabus(solution), skills_of(seat.player_id, rules)
    accuracy, graph = progress.recent_accuracy(seat.player_id, rules)
    return unlisted(
        request,
        "practice/chart.html",
        "Your chart",
        progress=progress.progress(topics, skills),
        grids=progress.grids(solution, topics, skills),
        offers=progress.offers(topics, skills),
        accuracy=accuracy,
        graph=graph,
        behind=behind,
        rules=rules,
        words=POINTS,
    )


def _catch_up(request: HttpRequest, seat: Seat) -> bool:
    """Bring in the misses of real games. Rules that must wait their turn hold up no drill."""
    if seat.player_id is None:
        return True
    with suppress(SolverBusyError):
        return backlog.grade_games(seat.player_id, request, GRADING_SECONDS)
    return False


def _drill_address(rules: Rules, drill: Drill) -> str:
    return address("practice:practice", query=f"{rules.address}&drill={drill}")


def _misses_elsewhere(seat: Seat, rules: Rules) -> list[Waiting]:
    missed = (
        Skill.objects.filter(player=seat.player_id).exclude(missed="").exclude(rules=rules.stored)
    )
    counts = missed.values_list("rules").annotate(misses=Count("pk")).order_by("-misses", "rules")
    others = ((from_query(stored), misses) for stored, misses in counts[: len(READY_MADE)])
    return [
        Waiting(each.name, misses, _drill_address(each, Drill.MISTAKES)) for each, misses in others
    ]
