"""/practice/: one decision at a time; and the player's own chart."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from game.advice.solution_cache import solution_for
from game.coach import backlog
from game.coach.models import Skill
from game.coach.pages import coach_page, elsewhere
from game.coach.practice import progress, sitting_page
from game.coach.practice.drills import Drill, FreeDrill
from game.coach.skills import skills_of
from game.coach.syllabus import syllabus
from game.display.vocabulary import POINTS
from game.forms import read_choice
from game.responses import Request, sent, with_form
from game.saves.storage import read_saves, rules_asked

_DRILL_NAMES = {
    Drill.ALL: "Everything",
    Drill.HARD: "Hard",
    Drill.SOFT: "Soft",
    Drill.PAIRS: "Pairs",
    Drill.MISTAKES: "My mistakes",
}


@coach_page
@with_form
def practice(request: Request) -> HttpResponse:
    saves, posted = read_saves(request), request.method == "POST"
    drill = read_choice(sent(request).get("drill", ""), "drill", Drill)
    rules = rules_asked(request, saves)
    behind = not (posted or backlog.catch_up(saves.player_id, request))
    activity = FreeDrill(solution_for(rules, request), drill)
    mine, mending = Skill.objects.filter(player=saves.player_id), drill is Drill.MISTAKES
    mine = mine.exclude(missed="") if mending else mine
    others = elsewhere(mine, rules, f"{activity.path}?drill={drill}&")
    extra = {"drills": _DRILL_NAMES.items(), "elsewhere": others, "behind": behind}
    if posted:
        return sitting_page.take_answer(request, activity, **extra)
    opening = not request.GET.keys() & {"cards", "sitting"}
    if mending and others and opening and not mine.filter(rules=rules.stored).exists():
        return redirect(others[0].href)
    return sitting_page.show(request, saves, activity, request.GET, **extra)


@coach_page
@require_safe
def chart(request: Request) -> HttpResponse:
    saves = read_saves(request)
    behind = not backlog.catch_up(saves.player_id, request)
    rules = rules_asked(request, saves)
    solution = solution_for(rules, request)
    topics, skills = syllabus(solution), skills_of(saves.player_id, rules)
    context = {
        "progress": progress.progress(topics, skills),
        "grids": progress.grids(solution, topics, skills),
        "offers": progress.offers(topics, skills),
        "accuracy": progress.recent_accuracy(saves.player_id, rules),
        "elsewhere": elsewhere(
            Skill.objects.filter(player=saves.player_id), rules, f"{request.path}?"
        ),
        "behind": behind,
        "rules": rules,
        "words": POINTS,
    }
    return render(request, "practice/chart.html", context)
