"""/bankroll/: what a trip costs a flat bettor, and what a ramp brings a counter."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from game.advice import heavy_work
from game.advice.solution_cache import indices_for, results_for, solution_for
from game.advice.trip_figures import PACE, USUAL_PLAYERS, Plan, TripFigures, other_payout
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
from game.tools.trip_form import EXAMPLE, read_plan, typed_fields

# A ramp that bets on a smaller share of the rounds has no figures worth the name.
FEWEST_PLAYED = 1e-7
DEPTHS = {"half": "Half", "quarter": "Three quarters", "sixth": "Five sixths"}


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
    }
    try:
        read_rules(request.GET)
        plan = read_plan(typed)
        with heavy_work.queued(only_if=not is_example):
            context |= (_counter if plan.ramp else _flat)(request, rules, plan, typed)
    except GameError as error:
        context["error"] = error
    return live_page(request, "tools/bankroll.html", context, _address(rules, typed))


def _address(rules: Rules, typed: dict[str, str]) -> str:
    return address("tools:bankroll", query=f"{rules.address}&{urlencode(typed, safe=',')}")


def _flat(request: Request, rules: Rules, plan: Plan, typed: dict[str, str]) -> dict[str, Any]:
    solution = solution_for(rules, request)
    results = results_for(solution)
    other = rules.changed("blackjack", other_payout(rules))
    perfect = TripFigures(plan, results[rules.blackjack])
    return {
        "plan": plan,
        "trip": perfect,
        "other": TripFigures(replace(plan, bankroll=perfect.brought), results[other.blackjack]),
        "other_payout": CHIPS.payout(other),
        "other_address": _address(other, typed),
    } | _own_play(request, solution, perfect)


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
    for shuffle, name in DEPTHS.items():
        dealt = rules.changed("shuffle", shuffle)
        figures = trip if dealt == rules else RampFigures.of(plan, CountedShoe(dealt, indices))
        depths.append((name, _address(dealt, typed), figures))
    return {"plan": plan, "trip": trip, "depths": depths}


def _counted(request: Request, rules: Rules, plan: Plan) -> RampFigures:
    figures = RampFigures.of(plan, CountedShoe(rules, indices_for(rules, request)))
    if figures.ramp.played < FEWEST_PLAYED:
        raise FieldError(
            "ramp",
            "That ramp bets at no count that this shoe is likely ever to reach. Try 0,1,2,4,8.",
        )
    return figures


def _as_json(request: Request, rules: Rules, plan: Plan) -> dict[str, Any]:
    counting = {}
    figures: TripFigures
    if plan.ramp:
        counter = _counted(request, rules, plan)
        figures, ramp = counter, counter.ramp
        counting = {
            "average_bet": ramp.average_bet,
            "per_round": ramp.results.mean,
            "round_deviation": ramp.results.deviation,
            "lifetime_ruin": counter.trip.lifetime_ruin(counter.bets),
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
