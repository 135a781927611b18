"""The page of a sitting, for any programme: a hand, its verdict, or the end."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict

from game.advice.reasons import facing
from game.coach import memory, question
from game.coach.answers import Answer, answers_of
from game.coach.models import Sitting
from game.coach.pages import read_number, unlisted
from game.coach.position import Position
from game.coach.practice import sittings
from game.coach.practice.ending import ending
from game.coach.practice.programme import Programme, Study
from game.coach.practice.progress import progress
from game.coach.syllabus import cell_of, syllabus
from game.display.pips import pips
from game.display.vocabulary import POINTS
from game.engine.moves import Move
from game.responses import is_htmx, see_other
from game.seat.seat import Seat
from game.seat.storage import seated


def take_answer(request: HttpRequest, programme: Programme, **extra: Any) -> HttpResponse:
    """A right answer goes straight on to the next hand. A wrong one stops for its verdict."""
    form, rules = request.POST, programme.rules
    position = Position.read(form, rules)
    late = "late" in form and not programme.tells
    move = None if late else question.read_answer(form.get("move", ""), position.round(rules))
    with seated(request) as seat:
        counted = sittings.answer(seat.player(), programme, position, move, form.get("turn", ""))
    sitting = counted or sittings.holding(seat.player_id, programme, position)
    params = programme.fields_of(sitting)
    if programme.tells and not (counted and answers_of(counted)[-1].right):
        params += [*position.fields.items(), ("move", str(move))]
        params += [] if counted else [("again", "1")]
    query = urlencode(params, safe=",:")
    if not is_htmx(request):
        return see_other(f"{programme.path}?{query}")
    response = show(request, seat, programme, QueryDict(query), **extra)
    response["HX-Replace-Url"] = programme.address_of(sitting)
    return response


def show(
    request: HttpRequest, seat: Seat, programme: Programme, params: QueryDict, **extra: Any
) -> HttpResponse:
    """The hand that the address names, with its verdict if it has a move; or else the next."""
    solution, rules = programme.solution, programme.rules
    ended = named_end(seat, programme, params)
    sitting = ended or sittings.current(seat.player_id, programme)
    study = sittings.study(seat.player_id, programme, sitting)
    named = Position.read(params, rules) if "cards" in params and programme.tells else None
    context: dict[str, Any] = {"onward": programme.fields_of(sitting)}
    if not sitting:
        context["last_sitting"] = last_result(seat, programme)
    elif sitting.clock:
        context["seconds_left"] = max(sittings.time_left(sitting).total_seconds(), 0)
    if named and "move" in params:
        state = named.round(rules)
        move = question.read_answer(params.get("move", ""), state)
        context["question"] = question.answered(request, solution, state, move, POINTS)
        context["flag"] = "Already answered" if "again" in params else ""
    elif ended:
        context |= programme.ending(ended)
        context["ending"] = over = ending(solution, study.answers, study.skills)
        context["learned"] = [text for text in over.learned if programme.teaches(text)]
        context["spoken"] = f"That is the end. {over.right} of {over.hands} right."
    elif position := named or programme.next_hand(study):
        context |= _asked(programme, position, study)
    results = [answer.right if programme.tells or ended else None for answer in study.answers]
    return unlisted(
        request,
        programme.template,
        programme.title,
        programme=programme,
        sitting=sitting,
        pips=pips(results, len(results) if ended else programme.length),
        progress=progress(syllabus(solution), study.skills),
        keys=seat.preferences.keys,
        rules=rules,
        words=POINTS,
        **context,
        **extra,
    )


def last_result(seat: Seat, programme: Programme) -> str:
    """The address of the latest sitting's end. Blank if there is none, or it is still going."""
    last = sittings.last_ended(seat.player_id, programme)
    return programme.address_of(last) if last else ""


def named_end(seat: Seat, programme: Programme, params: QueryDict) -> Sitting | None:
    if (number := read_number(params, "sitting")) is None:
        return None
    mine = Sitting.objects.filter(player=seat.player_id, programme=programme.key, ended=True)
    return mine.filter(pk=number, rules=programme.rules.stored).first()


def _asked(programme: Programme, position: Position, study: Study) -> dict[str, Any]:
    state = position.round(programme.rules)
    skill = study.skills.get(cell_of(programme.solution, state.decision))
    asked = question.asked(state, POINTS, totals=programme.tells)
    last = study.answers[-1] if study.answers and programme.tells else None
    was_right = _was_right(programme, last) if last and last.right else ""
    missed_before = skill and programme.tells and position.query in memory.missed_hands(skill)
    return {
        "question": asked,
        "hand_fields": position.fields | {"turn": skill.drilled if skill else 0},
        "flag": "Missed before" if missed_before else "",
        "was_right": was_right,
        "spoken": f"Right. {was_right} {asked.spoken}" if was_right else asked.spoken,
    }


def _was_right(programme: Programme, answer: Answer) -> str:
    decision = answer.decision(programme.rules)
    return f"{facing(decision, len(decision.cards))}: {POINTS.verb(Move(answer.move))}."
