"""/hand/: every move's value for one hand, up card and cards already seen."""

from dataclasses import replace
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from game.advice.naming import spot_name
from game.advice.prospects import prospects
from game.advice.solution_cache import solution_for, values_with_seen
from game.advice.why import Why, put_in_words
from game.display.addresses import hand_address
from game.display.vocabulary import POINTS
from game.display.words import signed
from game.engine.errors import GameError
from game.engine.hand import Hand
from game.engine.moves import Decision, insurance_moves
from game.engine.rules import Rules, read_rules
from game.responses import Request, address, wants_json
from game.solver import best_move
from game.tools.card_picker import is_picking, picked, picker
from game.tools.rules_form import live_page, salvaged
from game.tools.spot import FIELDS, MARKS, Spot

BET = POINTS.sizes[0]
EXAMPLES = {
    "16 against a king": ("T,6", "K"),
    "The same 16, in three cards": ("7,5,4", "K"),
    "A pair of 8s against an ace": ("8,8", "A"),
    "12 against a 4, with six court cards gone": ("T,2", "4", "K,K,Q,Q,J,J"),
}


@require_safe
def hand(request: Request) -> HttpResponse:
    if wants_json(request):
        return JsonResponse(_as_json(request))
    params, rules, spot = request.GET, salvaged(request.GET), None
    context: dict[str, Any] = {"title": "Analyse a hand"}
    try:
        spot = picked(Spot.read(params, picking=is_picking(params)), params, rules)
        read_rules(params)
        # A hand that is still being picked is no mistake.
        if spot.missing and (is_picking(params) or not spot.every_card):
            context["prompt"] = context["readout"] = str(spot.missing) if spot.every_card else ""
        else:
            context |= _results(request, rules, spot)
    except GameError as error:
        context["error"] = error
    held, up, seen = [",".join(spot.typed[key]) if spot else params.get(key, "") for key in FIELDS]
    marks = {name: bool(spot and getattr(spot, name)) for name in MARKS}

    def link(under: Rules) -> str:
        return hand_address(under, held, up, seen, picking=bool(context.get("prompt")), **marks)

    context |= {
        "rules": rules,
        "marks": marks,
        "picking": address("tools:hand", query="add="),
        "picker": picker(spot, params, rules),
        "examples": [(name, hand_address(rules, *each)) for name, each in EXAMPLES.items()],
    }
    return live_page(request, "tools/hand.html", context, link(rules))


def _as_json(request: Request) -> dict[str, Any]:
    rules = read_rules(request.GET)
    decision, seen = Spot.read(request.GET).decision(rules)
    if seen:
        values = values_with_seen(rules, decision, seen, request)
    else:
        values = solution_for(rules, request).values(decision)
    return {"best": best_move(values), "values": values}


def _results(request: Request, rules: Rules, spot: Spot) -> dict[str, Any]:
    decision, seen = spot.decision(rules)
    solution = solution_for(rules, request)
    offer = insurance_moves(rules, Hand(decision.cards), decision.up)
    asked_first = (
        offer and len(decision.cards) == 2 and not (decision.is_insurance or decision.free)
    )

    def explained(each: Decision) -> Why:
        return put_in_words(solution, prospects(solution, each, seen, request), BET, POINTS)

    why, heading = explained(decision), spot_name(decision)
    return {
        "title": heading,
        "understood": spot.note,
        "readout": f"{heading}: {why.name}",
        "why": why,
        "insurance": explained(replace(decision, moves=offer)) if asked_first else None,
        "exact": [(bar.name, signed(why.values[bar.move], 6)) for bar in why.bars],
    }
