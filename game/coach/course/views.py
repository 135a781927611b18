"""/course/: the lessons, their hands, and the exam. Only an answer starts a session."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from game.accounts.once import once
from game.advice.solution_cache import solution_for
from game.coach.course import progress
from game.coach.course.activities import Exam, LessonHands, LessonTest
from game.coach.course.lessons import THEMES, Lesson, lessons, taught
from game.coach.drill_hand import BET
from game.coach.pages import coach_page, elsewhere
from game.coach.practice import sitting_page, sittings
from game.coach.practice.activity import Activity
from game.display.vocabulary import POINTS
from game.responses import Request, address, see_other, with_form
from game.saves.saves import Saves
from game.saves.storage import open_saves, read_saves, rules_asked
from game.solver import Solution


@coach_page
@require_safe
def course(request: Request) -> HttpResponse:
    saves = read_saves(request)
    rules, mine = rules_asked(request, saves), progress.course_sittings(saves.player_id)
    context = {
        "elsewhere": elsewhere(mine, rules, f"{request.path}?"),
        "course": progress.course(saves.player_id, rules, request),
        "exam_length": Exam.length,
        "rules": rules,
        "words": POINTS,
    }
    return render(request, "course/course.html", context)


@coach_page
@require_safe
def lesson(request: Request, key: str) -> HttpResponse:
    _, solution = _solved(request)
    if (found := _lesson(solution, key)) is None:
        return _to_course(solution)
    context = {
        "title": found.title,
        "lesson": found,
        "number": lessons(solution).index(found) + 1,
        "count": len(lessons(solution)),
        "taught": taught(solution, found),
        "bet": BET,
        "hands": LessonHands.length,
        "pass_mark": LessonHands.pass_mark,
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
