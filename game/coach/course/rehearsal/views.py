"""/course/rehearsal/: its door, the step that it has reached, or how it went."""

from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import render

from game.advice.pocket_card import pocket_card
from game.advice.solution_cache import solution_for
from game.coach.course.path import path
from game.coach.course.progress import Step
from game.coach.course.rehearsal import felt
from game.coach.course.rehearsal.debrief import debrief
from game.coach.course.rehearsal.signs import evening_at
from game.coach.course.rehearsal.visit import ROUNDS, TEST, Visit, begin
from game.coach.models import Rehearsal, lock_player
from game.coach.pages import coach_page
from game.display.signals import TAUGHT
from game.engine.moves import Move
from game.engine.notation import plain, read_move
from game.engine.rules import Rules, from_query
from game.forms import read_choice
from game.responses import Request, address, whole_page_at, with_form
from game.saves.saves import Saves
from game.saves.storage import open_saves, read_saves, rules_asked


@coach_page
@with_form
def rehearsal(request: Request, testing: bool = False) -> HttpResponse:
    saves = read_saves(request)
    rules = rules_asked(request, saves)
    if request.method == "POST" and "begin" in request.POST:
        return _begin(request, rules, testing)
    row = _latest(saves.player_id, testing)
    if row is None and request.method == "POST":
        return _reopen(request, rules)
    if row is None:
        context = {"testing": testing, "rounds": len(ROUNDS), "questions": len(TEST)}
        return _page(request, "course/rehearsal/door.html", rules, context)
    visit = Visit(row, [solution_for(from_query(stored), request) for stored, _ in row.signs])
    if request.method == "POST":
        return _answer(request, rules, visit)
    if row.ended:
        return _ending(request, saves, rules, visit)
    return _step(request, saves, rules, visit, felt.shown(visit, None, None, moving=False))


def _latest(player_id: int | None, testing: bool) -> Rehearsal | None:
    return (
        Rehearsal.objects.filter(player=player_id, test=testing).order_by("moved_at", "pk").last()
    )


def _begin(request: Request, rules: Rules, testing: bool) -> HttpResponse:
    """One that is under way makes way only for a form that names it."""
    own = solution_for(rules, request)
    with open_saves(request) as saves:
        lock_player(saves.player())
        last = _latest(saves.player(), testing)
        if last and not last.ended and request.POST["begin"] == str(last.pk):
            last.delete()
            last = None
        if last is None or last.ended:
            begin(saves.player(), own, test=testing)
    return _reopen(request, rules)


def _answer(request: Request, rules: Rules, visit: Visit) -> HttpResponse:
    form, row, before, made = request.POST, visit.row, visit.round, None
    with open_saves(request) as saves:
        unmoved = Rehearsal.objects.filter(pk=row.pk, player=saves.player_id, revision=row.revision)
        current = lock_player(row.player_id) and unmoved.exists() and not row.ended
        if acts := current and form.get("revision") == _revision(row):
            made = _act(visit, form)
            visit.save()
    if not (acts and request.htmx) or row.ended:
        return _reopen(request, rules)
    shown = felt.shown(visit, before, made, moving=True)
    return _step(request, saves, rules, visit, shown)


def _act(visit: Visit, form: QueryDict) -> Move | None:
    """The move that was made, if it was one."""
    if "table" in form:
        visit.choose_table(read_choice(str(form["table"]), "table", range(len(visit.signs))))
    elif "answer" in form and visit.custom:
        keys = sorted(each.key for each in visit.custom.choices)
        visit.answer(read_choice(str(form["answer"]), "answer", keys))
    elif plain(typed := form.get("move", "deal")).lower() == "deal":
        visit.go_on()
    else:
        visit.play(move := read_move(typed))
        return move
    return None


def _revision(row: Rehearsal) -> str:
    return f"{row.pk}.{row.revision}"


def _reopen(request: Request, rules: Rules) -> HttpResponse:
    return whole_page_at(request, f"{request.path}?{rules.address}")


def _step(
    request: Request, saves: Saves, rules: Rules, visit: Visit, shown: dict[str, Any]
) -> HttpResponse:
    context = {
        "testing": visit.row.test,
        "id": visit.row.pk,
        "revision": _revision(visit.row),
        "keys": saves.preferences.keys,
    }
    return _page(request, "course/rehearsal/visit.html", rules, context | shown)


def _ending(request: Request, saves: Saves, rules: Rules, visit: Visit) -> HttpResponse:
    way, told = path(saves, rules, request), debrief(visit)
    mistakes = address("practice:practice", query=f"{visit.sign.rules.address}&drill=mistakes")
    onward = way.next if told.steady else Step("Practise my mistakes", mistakes)
    if not visit.row.passed:
        onward = Step("Take the rehearsal", address("course:rehearsal", query=rules.address))
    context = {
        "testing": visit.row.test,
        "passed": visit.row.passed,
        "course": way.course,
        "next": onward,
        "debrief": told,
        "sign": visit.sign,
        "card": pocket_card(visit.solution),
        "evening": evening_at(visit.solution, visit.sign.minimum),
    }
    return _page(request, "course/rehearsal/ending.html", rules, context)


def _page(request: Request, template: str, rules: Rules, context: dict[str, Any]) -> HttpResponse:
    shared = {"title": "The rehearsal", "rules": rules, "signals": TAUGHT}
    return render(request, template, shared | context)
