"""Each rule set is solved once: this worker's memory stands in front of the shared shelf."""

from collections import OrderedDict
from collections.abc import Sequence
from functools import cache
from threading import Lock

from django.http import HttpRequest

from game.advice.limits import charge
from game.advice.shelf import fetch_or_solve
from game.engine.cards import Card
from game.engine.moves import Decision, Move
from game.engine.rules import READY_MADE, Rules
from game.solver import Solution, cache_key, move_values, solve

MOST_IN_MEMORY = 12

# What one hand with seen cards is charged, as a share of a whole rule set.
PAIR_COST = 1 / 5
HAND_COST = 1 / 50

_READY_MADE = {cache_key(rules): rules for rules in READY_MADE.values()}
_ready_made = cache(solve)
_recent: OrderedDict[Rules, Solution] = OrderedDict()
_lock = Lock()


def solution_for(rules: Rules, request: HttpRequest | None = None) -> Solution:
    """Raises `SolverBusyError` if the rules are new and the request's client has had its share."""
    with _lock:
        if rules in _recent:
            _recent.move_to_end(rules)
            return _recent[rules]
    solution = _find(rules, request)
    with _lock:
        _recent[rules] = solution
        if len(_recent) > MOST_IN_MEMORY:
            _recent.popitem(last=False)
    return solution


def values_with_seen(
    rules: Rules, decision: Decision, seen: Sequence[Card], request: HttpRequest | None = None
) -> dict[Move, float]:
    """The solver's `move_values`, charged to the request's client."""
    if not decision.is_insurance:
        charge(request, PAIR_COST if Move.SPLIT in decision.moves else HAND_COST)
    return move_values(rules, decision, seen)


def warm() -> None:
    """Solve the ready-made sets and draw their charts, without touching the database."""
    for rules in READY_MADE.values():
        _ = _ready_made(rules).charts


def _find(rules: Rules, request: HttpRequest | None) -> Solution:
    twin = _READY_MADE.get(cache_key(rules))
    if twin is None:
        return fetch_or_solve(rules, lambda: charge(request))
    solution = _ready_made(twin)
    return solution if twin == rules else Solution.from_bytes(rules, solution.to_bytes())
