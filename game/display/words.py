"""Amounts, chances, cards and hands, in words."""

from fractions import Fraction

from django.utils.translation import ngettext

from game.engine.amounts import Amount, written
from game.engine.boxes import Boxes
from game.engine.cards import RANK_NAMES, Card, is_ace
from game.engine.hand import Hand, total
from game.solver.ranking import NOISE

COMPUTERS = ("Arc", "Bit", "Cog", "Dot", "Hex", "Zip")


def percent(chance: float, places: int = 0) -> str:
    """62%. What is merely unlikely is never rounded to 0%, nor what is merely likely to 100%."""
    step = 10 ** -(places + 2)
    if NOISE < chance <= step / 2:
        return f"under {step:.{places}%}"
    if NOISE < 1 - chance <= step / 2:
        return f"over {1 - step:.{places}%}"
    return f"{abs(chance):.{places}%}"


def signed(number: Amount | float, places: int | None = None) -> str:
    """+10 or −7.5, exactly or to so many `places`. What rounds to nothing has no sign."""
    if places is None:
        digits = written(abs(Fraction(number)))
    else:
        number = round(float(number), places)
        digits = f"{abs(number):,.{places}f}"
    return f"{'+' if number > 0 else '−' if number else ''}{digits}"


def step_names(steps: int) -> list[str]:
    """The true counts that each step of a ramp is for."""
    if steps == 1:
        return ["Any count"]
    return ["0 or less", *map(signed, range(1, steps - 1)), f"{signed(steps - 1)} or more"]


def counted(n: int, one: str, many: str) -> str:
    """The sentence that suits the number, with the number in its blank."""
    return ngettext(one, many, n).format(f"{n:,}")


def round_name(number: int, length: int | None) -> str:
    return f"Round {number} of {length}" if length else f"Round {number:,}"


def rank_name(rank: str) -> str:
    return RANK_NAMES[rank] if rank in ("A", "J", "Q", "K") else rank.replace("T", "10")


def a_card(card: Card) -> str:
    """A card by its rank alone: an ace, a king, an 8."""
    return f"{'an' if card[0] in 'A8' else 'a'} {rank_name(card[0])}"


def total_name(cards: tuple[Card, ...], *, from_split: bool = False) -> str:
    count = total(cards)
    if Hand(cards, from_split=from_split).is_blackjack:
        return "Blackjack"
    return f"{'Bust' if count.bust else 'Soft' if count.soft else 'Hard'} {count.points}"


def dealers_total(cards: tuple[Card, ...]) -> str:
    if len(cards) > 1:
        return total_name(cards)
    return "Shows ace" if is_ace(cards[0]) else f"Shows {total(cards).points}"


def box_names(boxes: Boxes) -> list[str]:
    computers = iter(COMPUTERS)
    return ["You" if box.own else box.name or next(computers) for box in boxes]
