"""The page of a sitting, for any activity: a hand, its verdict, or the end."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.utils import timezone
from django_htmx.http import replace_url

from game.coach import memory, question
from game.coach.drill_hand import DrillHand
from game.coach.key_points import point_for, points
from game.coach.models import Sitting, Skill
from game.coach.practice import sittings
from game.coach.practice.activity import Activity, Study
from game.coach.practice.progress import progress
from game.coach.question import Answer, answers_of
from game.coach.syllabus import cell_of, syllabus
from game.coach.verdict import Position
from game.display.pips import pips
from game.display.vocabulary import POINTS
from game.engine.notation import plain
from game.forms import read_number
from game.responses import Request, see_other
from game.saves.saves import Saves
from game.saves.storage import open_saves
from game.solver import Solution


class Ending(NamedTuple):
    right: int
    hands: int
    learned: list[str]
    missed: list[str]
    due: int


def take_answer(request: Request, activity: Activity, **extra: Any) -> HttpResponse:
    """A right answer goes straight on to the next hand. A wrong one stops for its verdict."""
    form, rules = request.POST, activity.rules
    hand = DrillHand.read(form, rules)
    late = "late" in form and not activity.tells
    move = None if late else question.read_answer(form.get("move", ""), hand.round(rules))
    with open_saves(request) as saves:
        counted = sittings.answer(saves.player(), activity, hand, move, form.get("revision", ""))
    sitting = counted or sittings.holding(saves.player_id, activity, hand)
    params = activity.fields_of(sitting)
    if activity.tells and not (counted and answers_of(counted)[-1].right):
        params += [*hand.fields.items(), ("move", str(move))]
        params += [] if counted else [("again", "1")]
    query = urlencode(params, safe=",:")
    if not request.htmx:
        return see_other(f"{activity.path}?{query}")
    response = show(request, saves, activity, QueryDict(query), **extra)
    return replace_url(response, activity.address_of(sitting))


def show(
    request: Request, saves: Saves, activity: Activity, params: QueryDict, **extra: Any
) -> HttpResponse:
    """The hand that the address names, with its verdict if it has a move; or else the next."""
    solution, rules = activity.solution, activity.rules
    ended = named_end(saves, activity, params)
    sitting = ended or sittings.current(saves.player_id, activity)
    study = sittings.study(saves.player_id, activity, sitting)
    named = DrillHand.read(params, rules) if "cards" in params and activity.tells else None
    context: dict[str, Any] = {"onward": activity.fields_of(sitting)}
    if not sitting:
        context["last_sitting"] = last_result(saves, activity)
    elif sitting.clock:
        context["seconds_left"] = max(sittings.time_left(sitting).total_seconds(), 0)
    if named and "move" in params:
        state = named.round(rules)
        move = question.read_answer(params.get("move", ""), state)
        context["question"] = question.answered(request, Position(state), move, POINTS)
        context["flag"] = "Already answered" if "again" in params else ""
    elif ended:
        context |= activity.ending(ended)
        context["ending"] = over = ending(solution, study.answers, study.skills)
        context["learned"] = [text for text in over.learned if activity.teaches(text)]
        context["spoken"] = f"That is the end. {over.right} of {over.hands} right."
    elif hand := named or activity.next_hand(study):
        context |= _asked(activity, hand, study)
    results = [answer.right if activity.tells or ended else None for answer in study.answers]
    page = {
        "title": activity.title,
        "activity": activity,
        "sitting": sitting,
        "pips": pips(results, len(results) if ended else activity.length),
        "progress": progress(syllabus(solution), study.skills),
        "keys": saves.preferences.keys,
        "rules": rules,
        "words": POINTS,
        **context,
        **extra,
    }
    return render(request, activity.template, page)


def last_result(saves: Saves, activity: Activity) -> str:
    """The address of the latest sitting's end. Blank if there is none, or it is still going."""
    last = sittings.last_ended(saves.player_id, activity)
    return activity.address_of(last) if last else ""


def named_end(saves: Saves, activity: Activity, params: QueryDict) -> Sitting | None:
    if not (typed := plain(params.get("sitting", ""))):
        return None
    mine = Sitting.objects.filter(player=saves.player_id, activity=activity.key, ended=True)
    return mine.filter(pk=read_number(typed, "sitting"), rules=activity.rules.stored).first()


def ending(solution: Solution, answers: Sequence[Answer], skills: Mapping[str, Skill]) -> Ending:
    """A sentence is learned by making each of its moves, with no miss of it left standing."""
    made, missed = defaultdict[str, set[str]](set), set[str]()
    decisions = ((answer.decision(solution.rules), answer) for answer in answers)
    latest = {(answer.cell, each.moves): (each, answer) for each, answer in decisions}
    for decision, answer in latest.values():
        if not (point := point_for(solution, decision)):
            continue
        if not answer.right:
            missed.add(point.text)
        elif answer.move == point.move_against(decision.up):
            made[point.text].add(answer.move)
    shown = [each for each in points(solution) if made[each.text] >= each.moves]
    tomorrow = timezone.localdate() + timedelta(days=1)
    scheduled = (memory.due(skill) for skill in skills.values() if skill.memory)
    return Ending(
        sum(answer.right for answer in answers),
        len(answers),
        [point.text for point in shown if point.text not in missed],
        [point.text for point in points(solution) if point.text in missed],
        sum(timezone.localdate(due) <= tomorrow for due in scheduled),
    )


def _asked(activity: Activity, hand: DrillHand, study: Study) -> dict[str, Any]:
    state = hand.round(activity.rules)
    skill = study.skills.get(cell_of(activity.solution, state.decision))
    asked = question.asked(state, POINTS, totals=activity.tells)
    last = study.answers[-1] if study.answers and activity.tells else None
    was_right = last.verdict(activity.rules) if last and last.right else None
    missed_before = skill and activity.tells and hand.query in memory.missed_hands(skill)
    return {
        "question": asked,
        "hand_fields": hand.fields | {"revision": skill.drilled if skill else 0},
        "flag": "Missed before" if missed_before else "",
        "was_right": was_right,
        "spoken": f"{was_right} {asked.spoken}" if was_right else asked.spoken,
    }
