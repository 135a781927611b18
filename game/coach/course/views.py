"""/course/: the path, its lessons and their hands, the exam and the trip."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from game.accounts.once import once
from game.advice.solution_cache import solution_for
from game.coach.course import progress
from game.coach.course.activities import Exam, FirstTest, LessonHands, LessonTest
from game.coach.course.lessons import THEMES, Lesson, lessons, taught
from game.coach.course.path import path
from game.coach.course.plain_words import opening, words_of
from game.coach.course.rehearsal.signs import USUAL_TABLE, evening_at, is_a_casinos
from game.coach.drill_hand import BET
from game.coach.models import Milestone
from game.coach.pages import coach_page, elsewhere
from game.coach.practice import sitting_page, sittings
from game.coach.practice.activity import Activity
from game.display.rulebook import lettering
from game.display.signals import TAUGHT
from game.display.vocabulary import CHIPS, POINTS
from game.engine.rules import CASINO_TABLES, RELATIVES
from game.responses import Request, address, see_other, with_form
from game.saves.saves import Saves
from game.saves.storage import open_saves, read_saves, rules_asked
from game.solver import Solution

MINIMUMS = (10, 15, 25, 50)


@coach_page
@require_safe
def course(request: Request) -> HttpResponse:
    saves = read_saves(request)
    rules, mine = rules_asked(request, saves), progress.course_sittings(saves.player_id)
    if (way := path(saves, rules, request)).asks:
        return render(request, "course/where.html", {"rules": rules})
    context = {
        "elsewhere": elsewhere(mine, rules, f"{request.path}?"),
        "path": way,
        "course": way.course,
        "exam_length": Exam.length,
        "rules": rules,
    }
    return render(request, "course/course.html", context)


@coach_page
@require_safe
def where(request: Request) -> HttpResponse:
    saves = read_saves(request)
    context = {
        "changing": True,
        "rules": saves.rules,
        "has_progress": progress.course_sittings(saves.player_id).exists(),
        "words": POINTS,
    }
    return render(request, "course/where.html", context)


@coach_page
@require_safe
def which_table(request: Request) -> HttpResponse:
    dealt = CASINO_TABLES | RELATIVES
    tables = [(key, rules, lettering(rules, CHIPS)) for key, rules in dealt.items()]
    context = {"tables": tables, "usual": CASINO_TABLES[USUAL_TABLE]}
    return render(request, "course/which_table.html", context)


@coach_page
@with_form
def first_test(request: Request) -> HttpResponse:
    saves, solution = _solved(request)
    return _sitting(request, saves, FirstTest(solution))


@coach_page
@require_safe
def lesson(request: Request, key: str) -> HttpResponse:
    saves, solution = _solved(request)
    if (found := _lesson(solution, key)) is None:
        return _to_course(solution)
    activity, (new_words, old_words) = LessonHands(solution, found), words_of(solution, found)
    examples = [each for _, shown in taught(solution, found) for each in shown]
    context = {
        "title": found.title,
        "lesson": found,
        "activity": activity,
        "under_way": sittings.current(saves.player_id, activity),
        "opening": opening(solution.rules, examples),
        "new_words": new_words,
        "old_words": old_words,
        "examples": examples,
        "bet": BET,
        "test_hands": LessonTest.length,
        "rules": solution.rules,
    }
    return render(request, "course/lesson.html", context)


@coach_page
@with_form
def hands(request: Request, key: str, testing: bool = False) -> HttpResponse:
    saves, solution = _solved(request)
    if (found := _lesson(solution, key)) is None:
        return _to_course(solution)
    return _sitting(request, saves, (LessonTest if testing else LessonHands)(solution, found))


@once
@coach_page
@with_form
def exam(request: Request) -> HttpResponse:
    saves, solution = _solved(request)
    paper = Exam(solution)
    if request.method == "POST":
        with open_saves(request) as saves:
            clock = paper.clock if "clock" in request.POST else 0
            begun = sittings.begin(saves.player(), paper, clock)
        return see_other(paper.address_of(begun))
    context = {
        "exam": paper,
        "under_way": sittings.current(saves.player_id, paper),
        "last_sitting": sitting_page.last_result(saves, paper),
        "rules": solution.rules,
    }
    return render(request, "course/exam.html", {"title": paper.title, **context})


@coach_page
@with_form
def exam_hands(request: Request) -> HttpResponse:
    saves, solution = _solved(request)
    paper = Exam(solution)
    if sittings.current(saves.player_id, paper) or sitting_page.named_end(
        saves, paper, request.GET
    ):
        return _sitting(request, saves, paper)
    if request.method == "POST" and (last := sitting_page.last_result(saves, paper)):
        return see_other(last)
    return redirect(address("course:exam", query=solution.rules.address))


@coach_page
@with_form
def trip(request: Request) -> HttpResponse:
    rules = rules_asked(request, read_saves(request))
    if request.method == "POST":
        with open_saves(request) as saves:
            progress.reach(saves.player(), Milestone.Name.TRIP)
        return see_other(address("course:course", query=rules.address))
    if not is_a_casinos(solution := solution_for(rules, request)):
        solution = solution_for(CASINO_TABLES[USUAL_TABLE])
    context = {
        "title": "The trip",
        "rules": rules,
        "table": solution.rules,
        "evenings": [evening_at(solution, minimum) for minimum in MINIMUMS],
        "signals": TAUGHT,
    }
    return render(request, "course/trip.html", context)


def _solved(request: Request) -> tuple[Saves, Solution]:
    saves = read_saves(request)
    return saves, solution_for(rules_asked(request, saves), request)


def _sitting(request: Request, saves: Saves, activity: Activity) -> HttpResponse:
    if request.method == "POST":
        return sitting_page.take_answer(request, activity)
    return sitting_page.show(request, saves, activity, request.GET)


def _lesson(solution: Solution, key: str) -> Lesson | None:
    """None for a lesson that other rules have."""
    if key.rstrip("-0123456789") not in THEMES:
        raise Http404
    return next((each for each in lessons(solution) if each.key == key), None)


def _to_course(solution: Solution) -> HttpResponse:
    return redirect(address("course:course", query=solution.rules.address))
