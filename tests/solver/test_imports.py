import subprocess
import sys

from tests.support.server import ROOT

SCRIPT = """
import sys
from game.engine.rules import STANDARD
from game.solver import solve
from game.solver.index_solving import solve_indices
from game.solver.trip import Trip
from game.solver.results import round_results

loaded = set(sys.modules)
solution = solve(STANDARD)
solve_indices(STANDARD, solution)
for rounds in (200, 100_000):
    Trip(round_results(solution), rounds).outlook(30)
print(*(name for name in set(sys.modules) - loaded if name.startswith("numpy")))
"""


def test_solving_loads_no_more_of_numpy_for_threads_to_race_over():
    late = subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=ROOT, text=True)
    assert late.split() == []
