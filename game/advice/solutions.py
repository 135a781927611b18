"""Each rule set is solved once."""

from functools import lru_cache

from django.http import HttpRequest

from game.engine.rules import Rules
from game.solver import Solution, solve

_solve = lru_cache(maxsize=32)(solve)


def solution_for(rules: Rules, request: HttpRequest | None = None) -> Solution:
    return _solve(rules)
