"""/bankroll/: what a trip costs a flat bettor, and what a ramp brings a counter."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from game.advice import heavy_work
from game.advice.solution_cache import indices_for, results_for, solution_for
from game.advice.trip_figures import PACE, USUAL_PLAYERS, Plan, TripFigures, other_payout
from game.advice.typed_ramp import PLAY_FROM
from game.coach.backlog import catch_up
from game.coach.practice.progress import progress
from game.coach.skills import skills_of
from game.coach.syllabus import syllabus
from game.display.vocabulary import CHIPS
from game.engine.amounts import as_json
from game.engine.errors import GameError
from game.engine.rules import Rules, read_rules
from game.forms import FieldError
from game.responses import Request, address, private, wants_json
from game.saves.storage import read_saves
from game.solver import Solution
from game.solver.ramp import CountedShoe
from game.tools.ramp_figures import RampFigures
from game.tools.rules_form import live_page, salvaged
from game.tools.trip_form import COUNTERS_FIELDS, EXAMPLE, as_on_the_form, read_plan, typed_fields

# A ramp that bets on a smaller share of the rounds has no figures worth the name.
FEWEST_PLAYED = 1e-7
DEPTHS = (50, 65, 75, 85)


@private
@require_safe
def bankroll(request: Request) -> HttpResponse:
    typed = typed_fields(request.GET.dict())
    if wants_json(request):
        rules, plan = read_rules(request.GET), read_plan(typed)
        with heavy_work.queued():
            return JsonResponse(_as_json(request, rules, plan))
    rules, is_example = salvaged(request.GET), typed.keys() <= {"players"}
    typed = EXAMPLE | typed if is_example else typed
    context: dict[str, Any] = {
        "rules": rules,
        "typed": {"players": str(USUAL_PLAYERS)} | typed,
        "is_example": is_example,
        "tables": [(str(players), pace) for players, pace in PACE.items()],
        "play_from": list(map(str, PLAY_FROM)),
        "asks_as_counter": any(key in typed for key in COUNTERS_FIELDS),
    }
    try:
        read_rules(request.GET)
        plan = read_plan(typed)
        typed = as_on_the_form(typed, plan)
        context["typed"] = {"players": str(USUAL_PLAYERS)} | typed
        with heavy_work.queued(only_if=not is_example):
            context |= (_counter if plan.counts else _flat)(request, rules, plan, typed)
    except GameError as error:
        context["error"] = error
    return live_page(request, "tools/bankroll.html", context, _address(rules, typed))


def _address(rules: Rules, typed: dict[str, str]) -> str:
    return address("tools:bankroll", query=f"{rules.address}&{urlencode(typed, safe=',')}")


def _flat(request: Request, rules: Rules, plan: Plan, typed: dict[str, str]) -> dict[str, Any]:
    solution = solution_for(rules, request)
    results = results_for(solution)
    perfect = TripFigures(plan, results[rules.blackjack])
    context = {"plan": plan, "trip": perfect} | _own_play(request, solution, perfect)
    if (payout := other_payout(rules)) in results:
        other = rules.changed("blackjack", payout)
        context |= {
            "other": TripFigures(replace(plan, bankroll=perfect.brought), results[payout]),
            "other_payout": CHIPS.payout(other),
            "other_address": _address(other, typed),
        }
    return context


def _own_play(request: Request, solution: Solution, perfect: TripFigures) -> dict[str, Any]:
    """The same trip with the visitor's mistakes, if the coach has seen them play these rules."""
    player_id = read_saves(request).player_id
    catch_up(player_id, request)
    skills = skills_of(player_id, solution.rules)
    known = progress(syllabus(solution), skills) if skills else None
    if not (known and known.cost):
        return {}
    results = perfect.results.averaging(perfect.results.mean - known.loss)
    plan = replace(perfect.plan, bankroll=perfect.brought)
    return {"own": TripFigures(plan, results), "progress": known}


def _counter(request: Request, rules: Rules, plan: Plan, typed: dict[str, str]) -> dict[str, Any]:
    # The edge at a count does not depend on the cut, so one set of indices serves every depth.
    indices, trip = indices_for(rules, request), _counted(request, rules, plan)
    depths = []
    for dealt in sorted({*DEPTHS, trip.shoe.dealt}):
        is_this = dealt == trip.shoe.dealt
        figures = trip if is_this else RampFigures.of(plan, CountedShoe(rules, indices, dealt))
        depths.append((_address(rules, typed | {"dealt": str(dealt)}), figures))
    return {
        "plan": trip.plan,
        "trip": trip,
        "depths": depths,
        "shoe_test": _shoe_test(rules, trip.plan, typed),
    }


def _shoe_test(rules: Rules, plan: Plan, typed: dict[str, str]) -> str:
    """The test reads a ramp as this page does, but finds none for a spread."""
    ramp = ",".join(map(str, plan.ramp)) if plan.spread else typed.get("ramp", "1")
    bets = {key: typed[key] for key in ("bet", "play_from") if key in typed} | {"ramp": ramp}
    return address("counting:shoe", query=f"{rules.address}&{urlencode(bets, safe=',')}")


def _counted(request: Request, rules: Rules, plan: Plan) -> RampFigures:
    """`indices_for` refuses the rules that cannot be counted."""
    figures = RampFigures.of(plan, CountedShoe(rules, indices_for(rules, request), plan.dealt))
    if figures.ramp.played < FEWEST_PLAYED:
        raise FieldError(
            "ramp",
            "That ramp bets at no count that this shoe is likely ever to reach. Try 0,1,2,4,8.",
        )
    return figures


def _as_json(request: Request, rules: Rules, plan: Plan) -> dict[str, Any]:
    counting = {}
    figures: TripFigures
    if plan.counts:
        counter = _counted(request, rules, plan)
        figures, ramp = counter, counter.ramp
        counting = {
            "ramp": list(map(as_json, counter.plan.ramp)),
            "dealt": as_json(counter.shoe.dealt),
            "score": ramp.score,
            "average_bet": ramp.average_bet,
            "per_round": ramp.results.mean,
            "round_deviation": ramp.results.deviation,
            "lifetime_ruin": counter.trip.lifetime_ruin(counter.bets),
            "lifetime_needed": {
                risk: amount and as_json(amount) for risk, amount in counter.lifetime_needed.items()
            },
            "rounds_to_tell": ramp.rounds_to_tell,
        }
    else:
        figures = TripFigures(plan, results_for(solution_for(rules, request))[rules.blackjack])
    return {
        "rules": rules.stored,
        "rounds": plan.rounds,
        "bankroll": as_json(figures.brought),
        "expected": figures.trip.expected * plan.bet,
        "deviation": figures.trip.deviation * plan.bet,
        "ruin": figures.trip.ruin(figures.bets),
        "ahead": figures.outlook.ahead,
        "needed": {risk: as_json(amount) for risk, amount in figures.needed.items()},
    } | counting
