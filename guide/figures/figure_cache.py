"""The figures that each take a whole solve, or more.

Those that every reader needs are worked out before the server starts and kept in the data folder,
under a name that changes with the code that computes them, so that they cannot go stale.
"""

import pickle
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar

from cachetools import LRUCache, cached
from django.core.cache import caches

from game import engine, solver
from game.engine.rules import Rules

# Made of built-in types alone, so that a later release can still read the file.
Figure = TypeVar("Figure")
Work = Callable[[Rules], Any]

_recent: LRUCache[tuple[Work, Rules], Any] = LRUCache(1024)


def expectation(rules: Rules) -> float:
    return solver.solve(rules).expectation


@cached(_recent, key=lambda work, rules: (work, rules), lock=Lock(), info=True)
def figure(work: Callable[[Rules], Figure], rules: Rules) -> Figure:
    kept: Figure | None = _kept().get(_name(work, rules))
    return work(rules) if kept is None else kept


def is_known(work: Work, rules: Rules) -> bool:
    return (work, rules) in _recent or _name(work, rules) in _kept()


def keep(wanted: Iterable[tuple[Work, Rules]]) -> None:
    figures = {_name(work, rules): figure(work, rules) for work, rules in wanted}
    if figures == _kept():
        return
    with suppress(OSError):  # Without them the next start is slower, and that is all.
        caches["figures"].set("kept", figures)


def _name(work: Work, rules: Rules) -> str:
    return f"{_edition()} {work.__name__} {rules.stored}"


@cache
def _edition() -> str:
    folders = (Path(file or "").parent for file in (engine.__file__, solver.__file__, __file__))
    sources = sorted(file for each in folders for file in each.glob("*.py"))
    return sha256(b"".join(file.read_bytes() for file in sources)).hexdigest()[:16]


@cache
def _kept() -> dict[str, Any]:
    with suppress(OSError, ValueError, pickle.PickleError, zlib.error):  # Unreadable or damaged.
        return dict(caches["figures"].get("kept", {}))
    return {}
