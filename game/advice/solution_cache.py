"""Each rule set is solved once: this worker's memory stands in front of the stored solutions."""

from collections.abc import Sequence
from datetime import timedelta
from threading import Condition, Lock

from cachetools import LRUCache, cached
from django.http import HttpRequest

from game.advice.limits import charge
from game.advice.stored_solutions import Store
from game.engine.cards import Card
from game.engine.moves import Decision, Move
from game.engine.rules import NAMED, Rules
from game.solver import Solution, cache_key, move_values, solve

MOST_IN_MEMORY = 10

# What one hand with seen cards is charged, as a share of a whole rule set.
PAIR_COST = 1 / 5
HAND_COST = 1 / 50

# A solution takes 0.2 to 1.8 MB.
stored = Store(
    prefix="solution",
    key=cache_key,
    solve=solve,
    read=Solution.from_bytes,
    most_stored=200,
    patience=timedelta(seconds=5),
)

_NAMED = {cache_key(rules): rules for rules in NAMED.values()}
# Before the warm-up ends, askers share one solve.
_named = cached({}, condition=Condition())(solve)
_recent: LRUCache[Rules, Solution] = LRUCache(MOST_IN_MEMORY)


@cached(_recent, key=lambda rules, request=None: rules, lock=Lock())
def solution_for(rules: Rules, request: HttpRequest | None = None) -> Solution:
    """Raises `SolverBusyError` if the rules are new and the request's client has had its share."""
    twin = _NAMED.get(cache_key(rules))
    if twin is None:
        return stored.fetch_or_solve(rules, lambda: charge(request))
    solution = _named(twin)
    return solution if twin == rules else Solution.from_bytes(rules, solution.to_bytes())


def values_with_seen(
    rules: Rules, decision: Decision, seen: Sequence[Card], request: HttpRequest | None = None
) -> dict[Move, float]:
    """The solver's `move_values`, charged to the request's client."""
    if not decision.is_insurance:
        charge(request, PAIR_COST if Move.SPLIT in decision.moves else HAND_COST)
    return move_values(rules, decision, seen)


def warm() -> None:
    """Solve the named sets and draw their charts, without touching the database."""
    for rules in NAMED.values():
        _ = _named(rules).charts
