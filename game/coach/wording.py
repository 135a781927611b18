"""The coach's words for costs and hands."""

from game.advice.reasons import spot_name
from game.engine.moves import Decision, Move
from game.felt import words


def figure(hundredths: int) -> str:
    """1,204.50, without its sign."""
    whole, part = divmod(abs(hundredths), 100)
    return f"{whole:,}.{part:02}"


def signed_figure(hundredths: int) -> str:
    return f"{'+' if hundredths > 0 else '−' if hundredths else ''}{figure(hundredths)}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(right: int, answers: int) -> str:
    """100% is kept for every one right."""
    return f"{min(round(100 * right / answers), 100 if right == answers else 99)}%"


def facing(decision: Decision) -> str:
    """Hard 16 against a 10."""
    if Move.INSURE in decision.moves:
        return f"Insurance against {words.a_card(decision.up)}"
    return spot_name(decision)
