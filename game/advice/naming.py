"""Hands, and the rows, columns and cells of the chart, as a sentence names them."""

from collections.abc import Sequence
from itertools import groupby

from django.utils.text import get_text_list

from game.advice.charts import UP_CARDS, row_label
from game.display.words import a_card, rank_name, total_name
from game.engine.moves import Decision, Move
from game.solver.relative_rows import FREE, RESCUE


def hand_name(decision: Decision) -> str:
    """As it reads inside a sentence: hard 16."""
    return total_name(decision.cards, from_split=decision.from_split).lower()


def spot_name(decision: Decision, cards: int = 2) -> str:
    """Hard 16 against a king. More `cards` than two are mentioned."""
    hand, up = total_name(decision.cards, from_split=decision.from_split), a_card(decision.up)
    if Move.SPLIT in decision.moves:
        first, second = (card[0] for card in decision.cards)
        hand = f"A pair of {rank_name(first if first == second else 'T')}s"
    if cards > 2:
        hand = f"{hand} in {cards} cards"
    if decision.free or decision.doubled:
        hand = f"{hand} on a free hand" if decision.free else f"{hand} after a double"
    return f"{hand} against {up}"


def facing(decision: Decision, cards: int = 2) -> str:
    """What is being decided: the spot, or insurance."""
    if Move.INSURE in decision.moves:
        return f"Insurance against {a_card(decision.up)}"
    return spot_name(decision, cards)


def hands(section: str, rows: Sequence[str]) -> str:
    """Hard 12, soft 13 to 15, 2s or 3s."""
    if section == "pairs":
        return get_text_list([f"{rank_name(row)}s" for row in rows])
    totals = [str(points) for points in range(22)]
    return f"{section} {get_text_list(_runs(rows, totals))}"


def up_cards(ups: Sequence[str]) -> str:
    """2 to 6, 9 or ace."""
    if len(ups) == len(UP_CARDS):
        return "any card"
    return get_text_list(_runs(ups, UP_CARDS))


def row_name(section: str, row: str) -> str:
    """Hard 16, or 8,8."""
    if section.startswith(FREE):
        return f"{row_name(section.removeprefix(FREE), row)} on a free hand"
    if section == RESCUE:
        return f"{row} after a double"
    return (
        f"{section.capitalize()} {row}" if section in ("hard", "soft") else row_label(section, row)
    )


def place_name(place: tuple[str, str, str]) -> str:
    section, row, up = place
    return f"{row_name(section, row)} against {a_card(up)}"


def _runs(chosen: Sequence[str], order: Sequence[str]) -> list[str]:
    """The names of the chosen, with three or more in a row as a range. No range ends at the ace."""
    said = []
    for inside, run in groupby(order, key=lambda each: each in chosen and (each == "A") + 1):
        names = [rank_name(each) for each in run]
        if inside:
            said += [f"{names[0]} to {names[-1]}"] if len(names) > 2 else names
    return said
