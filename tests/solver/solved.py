"""Solutions and indices for tests, each worked out once in a run."""

import json
from functools import cache
from pathlib import Path

from game.solver import solve
from game.solver.index_solving import solve_indices

indices, solution = cache(solve_indices), cache(solve)


def worked(name):
    lines = (Path(__file__).parents[1] / f"data/{name}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]
