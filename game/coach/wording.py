"""The coach's words for costs, moves and hands."""

from game.engine.games import Kind
from game.engine.moves import Decision, Move
from game.felt import words

_DOING = {
    Move.STAND: "standing",
    Move.HIT: "hitting",
    Move.DOUBLE: "doubling",
    Move.SPLIT: "splitting",
    Move.SURRENDER: "surrendering",
    Move.DECLINE: "declining",
    Move.INSURE: "insuring",
    Move.EVEN_MONEY: "taking even money",
}


def doing(move: Move, kind: Kind) -> str:
    sure_win = (move, kind) == (Move.EVEN_MONEY, Kind.POINTS)
    return "taking the sure win" if sure_win else _DOING[move]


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
    hand = words.total_name(decision.cards, from_split=decision.from_split)
    if Move.INSURE in decision.moves:
        hand = "Insurance"
    elif Move.SPLIT in decision.moves:
        first, second = decision.cards
        rank = words.a_card(first if first[0] == second[0] else "T").split()[1]
        hand = f"A pair of {rank}s"
    return f"{hand} against {words.a_card(decision.up)}"
