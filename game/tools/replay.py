"""/replay/: step through any round, on the table's felt."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.engine.amounts import written
from game.engine.errors import GameError, RuleError
from game.engine.games import Kind
from game.engine.moves import Move
from game.engine.round import Round
from game.engine.rules import STANDARD, read_rules
from game.felt import story, words
from game.felt.replies import json_refusal, wants_json
from game.felt.rulebook import rule_lines
from game.felt.scene import scene
from game.tools.replayed import DEFAULTS, Replay, read_replay

FIELDS = {**DEFAULTS, "cards": "", "moves": ""}
PAGE = {
    "title": "Replay a round",
    "description": "Step through any round of blackjack, card by card, under any rules.",
}


class Step(NamedTuple):
    name: str
    leaves: str
    address: str
    current: bool


@require_safe
def replay(request: HttpRequest) -> HttpResponse:
    params = request.GET
    context: dict[str, Any] = PAGE | _form(params)
    try:
        read_rules(params)
        if wants_json(request):
            return JsonResponse(read_replay(params).as_json())
        if params.keys() & FIELDS.keys():
            context |= _shown(read_replay(params), params)
    except GameError as error:
        if wants_json(request):
            return json_refusal(error)
        return render(request, "tools/replay.html", context | {"error": str(error)}, status=400)
    return render(request, "tools/replay.html", context)


def _form(params: QueryDict) -> dict[str, Any]:
    try:
        rules = read_rules(params)
    except RuleError:
        rules = STANDARD
    typed = {name: params.get(name, default) for name, default in FIELDS.items()}
    return {"typed": typed, "rules": rules, "lines": rule_lines(rules), "noindex": bool(params)}


def _shown(found: Replay, params: QueryDict) -> dict[str, Any]:
    kind = Kind.POINTS if params.get("game") == Kind.POINTS else Kind.CHIPS
    places = {str(place): place for place in range(len(found.steps))}
    at = places.get(params.get("step", ""), 0)
    state, moves = found.steps[at], found.last.moves
    names = ["Deal", *(words.move_name(move, kind) for move in moves)]
    steps = [
        Step(name, _leaves(step, kind), _address(found, kind, moves, place), place == at)
        for place, (name, step) in enumerate(zip(names, found.steps, strict=True))
    ]
    onward = state.legal if state is found.last else ()
    return {
        "scene": scene(state, kind, since=found.steps[max(at - 1, 0)], dealt=at == 0),
        "steps": steps,
        "previous": steps[at - 1] if at else None,
        "next": steps[at + 1] if at + 1 < len(steps) else None,
        "onward": [
            (words.move_name(move, kind), _address(found, kind, (*moves, move), at + 1))
            for move in onward
        ],
        "analysis": _analysis(state),
    }


def _leaves(state: Round, kind: Kind) -> str:
    return story.message(state, kind).removesuffix(" Your move.")


def _address(found: Replay, kind: Kind, moves: tuple[Move, ...], step: int) -> str:
    state = found.last
    params = {
        "bet": state.bet,
        "balance": written(state.balance, grouped=False),
        "cards": ",".join(state.cards + found.unused),
        "moves": ",".join(moves),
        "game": kind,
        "step": step,
    }
    return f"/replay/?{state.rules.query}&{urlencode(params, safe=',')}"


def _analysis(state: Round) -> str:
    """Where the hand to play is valued, if /hand/ can describe it."""
    if state.finished or state.decision.is_insurance or state.hand.from_split:
        return ""
    return f"/hand/?{state.rules.query}&hand={','.join(state.hand.cards)}&up={state.up}"
