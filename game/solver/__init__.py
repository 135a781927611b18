"""Exact values of moves, charts and expectations, for any rules. docs/solver.md has the method."""

# NumPy would load these on first use, and two threads that do so at once can both fail.
import numpy.fft
import numpy.ma
import numpy.random  # noqa: F401

from game.solver.chart import Cell, Chart
from game.solver.odds import blackjack_chance, bust_chance, dealer_odds, ten_in_hole
from game.solver.ranking import best_move
from game.solver.results import round_deviation
from game.solver.solution import Solution, cache_key
from game.solver.solving import expectation_after, solve
from game.solver.values import move_values

__all__ = [
    "Cell",
    "Chart",
    "Solution",
    "best_move",
    "blackjack_chance",
    "bust_chance",
    "cache_key",
    "dealer_odds",
    "expectation_after",
    "move_values",
    "round_deviation",
    "solve",
    "ten_in_hole",
]
