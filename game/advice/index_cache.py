"""Each rule set's indices are solved once, when first asked for, and never as the server starts."""

from datetime import timedelta
from threading import Lock

from cachetools import LRUCache
from django.http import HttpRequest

from game.advice.limits import charge
from game.advice.solution_cache import solution_for
from game.advice.stored_solutions import Store
from game.engine.rules import NAMED, Rules
from game.solver.index_solving import check_countable, solve_indices
from game.solver.indices import Indices, indices_key

MOST_IN_MEMORY = 24

# What indices are charged, in rule sets. Those of a named set are free, as its solution is.
COST = 10

# A set of indices takes about 20 kB.
stored = Store(
    prefix="indices",
    key=indices_key,
    solve=lambda rules: solve_indices(rules, solution_for(rules)),
    read=lambda rules, data: Indices.from_bytes(data),
    most_stored=512,
    patience=timedelta(seconds=15),
)

_NAMED = {indices_key(rules) for rules in NAMED.values()}
_recent: LRUCache[Rules, Indices] = LRUCache(MOST_IN_MEMORY)
_lock = Lock()


def indices_for(rules: Rules, request: HttpRequest | None = None) -> Indices:
    """Raises `RuleError` if there is nothing to count, and `SolverBusyError` as a solution does."""
    return _recall(rules) or shared_indices(rules, request)


def shared_indices(rules: Rules, request: HttpRequest | None = None) -> Indices:
    """The same, and sure to be where every other worker will find them."""
    check_countable(rules)
    payer = None if indices_key(rules) in _NAMED else request
    return _keep(rules, stored.fetch_or_solve(rules, lambda: charge(payer, COST)))


def known_indices(rules: Rules) -> Indices | None:
    """The indices if some worker has solved them. It costs a query only if this one lacks them."""
    if not rules.can_be_counted:
        return None
    if indices := _recall(rules):
        return indices
    fetched = stored.fetch(rules)
    return _keep(rules, fetched) if fetched else None


def _recall(rules: Rules) -> Indices | None:
    with _lock:
        return _recent.get(rules)


def _keep(rules: Rules, indices: Indices) -> Indices:
    with _lock:
        _recent[rules] = indices
    return indices
