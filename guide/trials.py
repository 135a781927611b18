"""What the guide's trials share: their buttons, and the count and seed in their address."""

import re

from game.engine.errors import GameError, quoted

STEPS = (1, 10, 100)


def steps(done: int, most: int) -> dict[int, int | None]:
    """For each button, the count that it leads to, if that is not too many."""
    return {step: done + step if done + step <= most else None for step in STEPS}


def read_count(typed: str, what: str, most: int) -> int:
    if not (re.fullmatch("[0-9]{1,9}", typed) and int(typed) <= most):
        raise GameError(f"The number of {what} must be 0 to {most:,}, not {quoted(typed)}.")
    return int(typed)


def read_seed(seed: str) -> str:
    if not re.fullmatch("[0-9a-f]{0,16}", seed):
        raise GameError(f"The seed must be at most 16 hex digits, not {quoted(seed)}.")
    return seed
