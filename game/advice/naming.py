"""Rows and columns of the chart, as a sentence names them."""

from collections.abc import Sequence
from itertools import groupby

from django.utils.text import get_text_list

from game.advice.charts import UP_CARDS

_CARD_NAMES = {"T": "10", "A": "ace"}
_PAIRS = {**{rank: f"{rank}s" for rank in "23456789"}, "T": "10s", "A": "aces"}
_TOTALS = {"hard": "hard {}", "soft": "soft {}"}


def hands(section: str, rows: Sequence[str]) -> str:
    """Hard 12, soft 13 to 15, 2s or 3s."""
    if section == "pairs":
        return get_text_list([_PAIRS[row] for row in rows])
    return _TOTALS[section].format(
        get_text_list(_runs(rows, [str(points) for points in range(22)]))
    )


def up_cards(ups: Sequence[str]) -> str:
    """2 to 6, 9 or ace."""
    if len(ups) == len(UP_CARDS):
        return "any card"
    return get_text_list(_runs(ups, UP_CARDS))


def _runs(chosen: Sequence[str], order: Sequence[str]) -> list[str]:
    """The names of the chosen, with three or more in a row as a range. No range ends at the ace."""
    said = []
    for inside, run in groupby(order, key=lambda each: each in chosen and (each == "A") + 1):
        names = [_CARD_NAMES.get(each, each) for each in run]
        if inside:
            said += [f"{names[0]} to {names[-1]}"] if len(names) > 2 else names
    return said
