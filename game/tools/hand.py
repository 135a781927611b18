"""/hand/: every move's value for one hand, up card and cards already seen."""

from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from game.advice.figures import signed
from game.advice.prospects import prospects
from game.advice.reasons import spot_name
from game.advice.solutions import solution_for, values_with_seen
from game.advice.why import put_in_words
from game.engine.errors import GameError
from game.engine.games import POINTS_BETS, Kind
from game.engine.hand import Hand
from game.engine.moves import insurance_moves
from game.engine.rules import Rules, read_rules
from game.felt.replies import json_refusal, wants_json
from game.solver import best_move
from game.tools.picker import is_picking, picked, picker
from game.tools.rules_form import live_page, rules_form, salvaged
from game.tools.spot import FIELDS, FieldError, Spot

DESCRIPTION = (
    "The exact value of every move for any blackjack hand, "
    "under any rules and with any cards already seen."
)


@require_safe
def hand(request: HttpRequest) -> HttpResponse:
    if wants_json(request):
        try:
            return JsonResponse(_as_json(request))
        except GameError as error:
            return json_refusal(error)
    params, rules, spot = request.GET, salvaged(request.GET), None
    context: dict[str, Any] = {"title": "Analyse a hand", "description": DESCRIPTION}
    try:
        spot = picked(Spot.read(params), params, rules.decks)
        read_rules(params)
        # A hand that is still being picked is no mistake.
        if spot.missing and (is_picking(params) or not spot.every_card):
            context["prompt"] = str(spot.missing) if spot.every_card else ""
        else:
            context |= _results(request, rules, spot)
    except GameError as error:
        context["error"] = str(error)
        context["faulty"] = error.field if isinstance(error, FieldError) else ""
    cards = {key: ",".join(spot.typed[key]) if spot else params.get(key, "") for key in FIELDS}
    address = partial(_address, cards=cards, picking=bool(context.get("prompt")))
    context |= {"form": rules_form(rules, address), "picker": picker(spot, params, rules.decks)}
    return live_page(request, "tools/hand.html", context, address(rules))


def _address(rules: Rules, cards: dict[str, str], picking: bool) -> str:
    given = {key: text for key, text in cards.items() if text} | ({"add": ""} if picking else {})
    return f"/hand/?{rules.query}&{urlencode(given, safe=',')}".rstrip("&")


def _as_json(request: HttpRequest) -> dict[str, Any]:
    rules = read_rules(request.GET)
    decision, seen = Spot.read(request.GET).decision(rules)
    if seen:
        values = values_with_seen(rules, decision, seen, request)
    else:
        values = solution_for(rules, request).values(decision)
    return {"best": best_move(values), "values": values}


def _results(request: HttpRequest, rules: Rules, spot: Spot) -> dict[str, Any]:
    decision, seen = spot.decision(rules)
    solution = solution_for(rules, request)
    offer = insurance_moves(rules, Hand(decision.cards), decision.up)
    decisions = [decision]
    if offer and len(decision.cards) == 2 and not decision.is_insurance:
        decisions.append(replace(decision, moves=offer))
    why, *insurance = (
        put_in_words(
            solution, prospects(solution, each, seen, request), POINTS_BETS[0], Kind.POINTS
        )
        for each in decisions
    )
    heading = spot_name(decision)
    return {
        "title": heading,
        "heading": heading,
        "why": why,
        "insurance": insurance,
        "exact": [(bar.name, signed(why.values[bar.move], 6)) for bar in why.bars],
    }
