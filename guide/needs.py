"""What an illustration needs of the rules. Where the reader's lack it, a ready-made set serves."""

from collections.abc import Callable

from game.engine.hand import Hand
from game.engine.moves import Move, allowed
from game.engine.rules import READY_MADE, Rules

Need = Callable[[Rules], bool]


def met(need: Need, rules: Rules) -> Rules:
    return next(filter(need, (rules, *READY_MADE.values())))


def nothing(rules: Rules) -> bool:
    return True


def doubling(rules: Rules) -> bool:
    return Move.DOUBLE in allowed(rules, Hand(("6", "5")))


def splitting(rules: Rules) -> bool:
    return Move.SPLIT in allowed(rules, Hand(("8", "8")))


def doubling_after_split(rules: Rules) -> bool:
    return splitting(rules) and Move.DOUBLE in allowed(rules, Hand(("8", "3"), from_split=True), 2)


def surrender(rules: Rules) -> bool:
    return rules.surrender


def insurance(rules: Rules) -> bool:
    return rules.insurance


def charlie(rules: Rules) -> bool:
    return rules.charlie is not None


def dealing_on(rules: Rules) -> bool:
    """More than one round between shuffles."""
    return rules.shuffle != "round"
