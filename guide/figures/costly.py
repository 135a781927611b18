"""The figures that each take a whole solve.

Those that every reader needs are worked out before the server starts and kept in the data folder,
under a name that changes with the code that computes them, so that they cannot go stale.
"""

import json
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings

from game import engine, solver
from game.engine.rules import Rules

Work = Callable[[Rules], float]

LOW_CARDS, HIGH_CARDS = tuple("23456"), tuple("ATTTT")


def expectation(rules: Rules) -> float:
    return solver.solve(rules).expectation


def deviation(rules: Rules) -> float:
    return solver.round_deviation(rules)


def count_swing(rules: Rules) -> float:
    """How much better the shoe is without five low cards than without five high ones."""
    return solver.expectation_after(rules, LOW_CARDS) - solver.expectation_after(rules, HIGH_CARDS)


@lru_cache(maxsize=1024)
def figure(work: Work, rules: Rules) -> float:
    kept = _kept().get(_name(work, rules))
    return work(rules) if kept is None else kept


def keep(wanted: Iterable[tuple[Work, Rules]]) -> None:
    figures = {_name(work, rules): figure(work, rules) for work, rules in wanted}
    if figures == _kept():
        return
    # Without the file the next start is slower, and that is all.
    with suppress(OSError):
        draft = _file().with_suffix(f".{os.getpid()}")
        draft.write_text(json.dumps(figures), encoding="utf-8")
        draft.replace(_file())


def _name(work: Work, rules: Rules) -> str:
    return f"{_edition()} {work.__name__} {rules.query}"


def _file() -> Path:
    return Path(settings.DATA_FOLDER) / "guide-figures.json"


@cache
def _edition() -> str:
    folders = (Path(package.__file__ or "").parent for package in (engine, solver))
    sources = [Path(__file__), *sorted(file for each in folders for file in each.glob("*.py"))]
    return sha256(b"".join(file.read_bytes() for file in sources)).hexdigest()[:16]


@cache
def _kept() -> dict[str, float]:
    try:
        return {name: float(number) for name, number in json.loads(_file().read_bytes()).items()}
    except (OSError, ValueError, TypeError, AttributeError):
        return {}
