"""The solver's results: from this worker's memory, the cache that all share, or the helper.

Each raises `BusyError` if it must be solved, and the client has had its share or too many wait.
"""

import pickle
import zlib
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from functools import partial
from threading import Condition, Lock
from typing import Any, TypeVar, cast

from cachetools import LRUCache, cached
from cachetools.keys import hashkey
from django.core.cache import caches
from django.http import HttpRequest

from game.advice import heavy_work, helper
from game.advice.heavy_work import BusyError, charge
from game.engine.cards import Card
from game.engine.moves import Decision, Move
from game.engine.rules import NAMED, Rules
from game.solver import Solution, cache_key, move_values, solve
from game.solver.index_solving import check_countable, solve_indices
from game.solver.indices import Indices, indices_key
from game.solver.results import Results, results_by_payout

Result = TypeVar("Result")
Work = TypeVar("Work", bound=Callable[..., Any])

# A solution takes 0.2 to 3.4 MB, and a set of indices 20 kB.
MOST_SOLUTIONS, MOST_INDICES = 10, 200
MOST_JOBS = 20
# What the course makes of a solution takes 0.3 to 0.6 MB, and a sixth of a second to make again.
MOST_COURSES = 64

# What each is charged, in whole rule sets. A named set is free, and so are its indices.
INDICES_COST, PAIR_COST, HAND_COST = 10, 1 / 5, 1 / 50

_NAMED = {cache_key(rules): rules for rules in NAMED.values()}
_NAMED_INDICES = {indices_key(rules) for rules in NAMED.values()}
# Before the warm-up ends, askers share one solve.
_named = cached({}, condition=Condition())(solve)
_jobs: dict[str, Future[bytes]] = {}
_starting = Lock()
_solutions: LRUCache[Rules, Solution] = LRUCache(MOST_SOLUTIONS)
_solutions_lock = Lock()


def by_rules(rules: Rules, *others: object, **named: object) -> Rules:
    return rules


@cached(_solutions, by_rules, _solutions_lock)
def solution_for(rules: Rules, request: HttpRequest | None = None, wait: bool = True) -> Solution:
    """Without `wait` it raises, and the solving goes on for the next to ask."""
    key, read = cache_key(rules), partial(Solution.from_bytes, rules)
    if twin := _NAMED.get(key):
        return _named(twin) if twin == rules else read(_named(twin).to_bytes())
    return _shared(key, read) or read(_solved(key, solve, rules, partial(charge, request), wait))


def solution_at_hand(rules: Rules) -> Solution | None:
    """Only if this worker has it in memory, so it may be asked inside a transaction."""
    with _solutions_lock:
        return _solutions.get(rules)


@cached(LRUCache(MOST_INDICES), by_rules, Lock())
def indices_for(rules: Rules, request: HttpRequest | None = None, wait: bool = True) -> Indices:
    """Raises `RuleError` if there is nothing to count."""
    check_countable(rules)
    key, read = indices_key(rules), Indices.from_bytes
    pay = partial(charge, None if key in _NAMED_INDICES else request, INDICES_COST)
    return _shared(key, read) or read(_solved(key, solve_indices, rules, pay, wait))


def known_indices(rules: Rules, request: HttpRequest | None) -> Indices | None:
    """For a move, which never waits for them."""
    with suppress(BusyError):
        return indices_for(rules, request, wait=False) if rules.can_be_counted else None
    return None


def helper_is_idle() -> bool:
    return not _jobs


def values_with_seen(
    rules: Rules, decision: Decision, seen: Sequence[Card], request: HttpRequest | None = None
) -> dict[Move, float]:
    """The solver's `move_values`, charged to the request's client."""
    if not decision.is_insurance:
        charge(request, PAIR_COST if Move.SPLIT in decision.moves else HAND_COST)
    return move_values(rules, decision, seen)


def kept_by_rules(most: int) -> Callable[[Work], Work]:
    """In place of `lru_cache`, whose keys would hold up to 2 MB each. The solution comes first."""

    def key(solution: Any, *rest: Any, **named: Any) -> Any:
        return hashkey(solution.rules, *rest, **named)

    def keep(work: Work) -> Work:
        return cast(Work, cached(LRUCache(most), key, Lock())(work))

    return keep


@kept_by_rules(128)
def results_for(solution: Solution) -> dict[str, Results]:
    """The chances of a round's results, by what a blackjack pays."""
    return results_by_payout(solution)


def warm() -> None:
    """Solve the named sets and draw their charts, without touching the database."""
    for rules in NAMED.values():
        _ = _named(rules).charts


def _shared(key: str, read: Callable[[bytes], Result]) -> Result | None:
    with suppress(TypeError, ValueError, pickle.PickleError, zlib.error):  # Missing or damaged.
        return read(caches["solver"].get(key))
    return None


def _solved(
    key: str, work: helper.Solve, rules: Rules, pay: Callable[[], None], wait: bool
) -> bytes:
    with heavy_work.place():
        with _starting:
            if not (job := _jobs.get(key)):
                if len(_jobs) >= MOST_JOBS and not wait:
                    raise BusyError
                pay()
                job = _jobs[key] = helper.submit(work, rules)
                job.add_done_callback(partial(_share, key))
        with suppress(BrokenExecutor, TimeoutError):
            return job.result(None if wait else 0)
    raise BusyError


def _share(key: str, job: Future[bytes]) -> None:
    try:
        if not job.exception():
            caches["solver"].set(key, job.result())
    finally:
        del _jobs[key]
