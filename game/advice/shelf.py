"""The solutions that all workers and instances share: a bounded cache in the database."""

from collections.abc import Callable
from datetime import timedelta
from threading import Lock
from time import monotonic, sleep

from django.db import connection
from django.utils import timezone

from game.advice.models import StoredSolution
from game.engine.rules import Rules
from game.solver import Solution, cache_key, solve

# A solution takes 0.2 to 1.8 MB.
MOST_STORED = 64
# How long to wait for another worker's answer, before taking it that the worker has died.
PATIENCE = timedelta(seconds=5)

# A solve needs 35 MB while it runs, so a worker's threads take turns.
_solving = Lock()


def fetch_or_solve(rules: Rules, pay: Callable[[], None]) -> Solution:
    """`pay` is called, and may refuse, only if the rules have not been solved yet."""
    if solution := _fetch(rules):
        return solution
    pay()
    give_up = monotonic() + PATIENCE.total_seconds()
    # A caller inside a transaction may hold the very lock that the other worker needs.
    while not (connection.in_atomic_block or monotonic() > give_up or _claim(rules)):
        sleep(0.03)
        if solution := _fetch(rules):
            return solution
    with _solving:
        solution = solve(rules)
    _store(solution)
    return solution


def _fetch(rules: Rules) -> Solution | None:
    row = StoredSolution.objects.filter(key=cache_key(rules))
    data = row.values_list("data", flat=True).first()
    if not data:
        return None
    try:
        solution = Solution.from_bytes(rules, bytes(data))
    except (TypeError, ValueError):
        row.delete()
        return None
    row.update(used_at=timezone.now())
    return solution


def _claim(rules: Rules) -> bool:
    """Whether it falls to this worker to solve the rules."""
    key, now = cache_key(rules), timezone.now()
    _, first = StoredSolution.objects.get_or_create(key=key, defaults={"used_at": now})
    abandoned = StoredSolution.objects.filter(key=key, used_at__lt=now - PATIENCE)
    return first or bool(abandoned.update(used_at=now))


def _store(solution: Solution) -> None:
    row = StoredSolution(cache_key(solution.rules), timezone.now(), solution.to_bytes())
    StoredSolution.objects.bulk_create(
        [row], update_conflicts=True, unique_fields=["key"], update_fields=["used_at", "data"]
    )
    newest_first = StoredSolution.objects.order_by("-used_at").values_list("key", flat=True)
    if surplus := list(newest_first[MOST_STORED:]):
        StoredSolution.objects.filter(key__in=surplus).delete()
