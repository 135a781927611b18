"""The solver's results that all workers and instances share: a bounded cache in the database."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from time import monotonic, sleep
from typing import Generic, Protocol, TypeVar

from django.db import connection
from django.utils import timezone

from game.advice import gate, heap
from game.advice.models import StoredSolution
from game.engine.rules import Rules

# Noting every use would turn each read into a write of the whole row.
NOTE_USE_EVERY = timedelta(minutes=5)


class Storable(Protocol):
    def to_bytes(self) -> bytes: ...


Result = TypeVar("Result", bound=Storable)


@dataclass
class Store(Generic[Result]):
    """One kind of result. Its keys start with `prefix`, and `read` refuses damaged bytes."""

    prefix: str
    key: Callable[[Rules], str]
    solve: Callable[[Rules], Result]
    read: Callable[[Rules, bytes], Result]
    most_stored: int
    # How long to wait for another worker's answer, before taking it that the worker has died.
    patience: timedelta

    def fetch_or_solve(self, rules: Rules, pay: Callable[[], None]) -> Result:
        """`pay` is called, and may refuse, only for whoever has the rules solved."""
        if result := self.fetch(rules):
            return result
        try:
            with gate.turn():
                return self._await_other_worker(rules) or self._solve(rules, pay)
        except gate.GateBusyError:
            gate.catch_up(self.key(rules), lambda: self.fetch_or_solve(rules, pay))
            raise

    def fetch(self, rules: Rules) -> Result | None:
        row = StoredSolution.objects.filter(key=self.key(rules))
        data, used_at = row.values_list("data", "used_at").first() or (b"", None)
        if not (data and used_at):
            return None
        try:
            result = self.read(rules, bytes(data))
        except (TypeError, ValueError):
            row.delete()
            return None
        if abs(timezone.now() - used_at) >= NOTE_USE_EVERY:
            row.update(used_at=timezone.now())
        return result

    def _await_other_worker(self, rules: Rules) -> Result | None:
        """None if it falls to this one."""
        give_up = monotonic() + self.patience.total_seconds()
        while not (result := self.fetch(rules)):
            # A caller inside a transaction may hold the very lock that the other worker needs.
            if connection.in_atomic_block or monotonic() > give_up or self._claim(rules):
                break
            if not gate.may_wait():
                raise gate.GateBusyError
            sleep(0.03)
        return result

    def _solve(self, rules: Rules, pay: Callable[[], None]) -> Result:
        try:
            pay()
            result = self.solve(rules)
        except Exception:
            StoredSolution.objects.filter(key=self.key(rules), data=b"").delete()
            raise
        self._store(rules, result)
        # PostgreSQL's client would keep a buffer of twice the size of what it has just sent.
        if connection.vendor == "postgresql" and not connection.in_atomic_block:
            connection.close()
        heap.trim()
        return result

    def _claim(self, rules: Rules) -> bool:
        """Whether it falls to this worker to solve the rules."""
        key, now = self.key(rules), timezone.now()
        _, first = StoredSolution.objects.get_or_create(key=key, defaults={"used_at": now})
        abandoned = StoredSolution.objects.filter(
            key=key, data=b"", used_at__lt=now - self.patience
        )
        return first or bool(abandoned.update(used_at=now))

    def _store(self, rules: Rules, result: Result) -> None:
        row = StoredSolution(self.key(rules), timezone.now(), result.to_bytes())
        StoredSolution.objects.bulk_create(
            [row], update_conflicts=True, unique_fields=["key"], update_fields=["used_at", "data"]
        )
        ours = StoredSolution.objects.filter(key__startswith=self.prefix)
        newest_first = ours.order_by("-used_at").values_list("key", flat=True)
        if surplus := list(newest_first[self.most_stored :]):
            StoredSolution.objects.filter(key__in=surplus).delete()
