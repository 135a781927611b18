"""A challenge's results as CSV."""

import csv
import io
from collections.abc import Collection, Sequence

from game.challenges.board import Standing
from game.challenges.rounds import Played

COLUMNS = ("name", "place", "played", "score", "cost_of_mistakes", "points")


def results(standings: Sequence[Standing], rounds: Collection[int]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow([*COLUMNS, *(f"round_{number}" for number in rounds)])
    for row in standings:
        points = row.points.replace("−", "-").replace("+", "")
        figures = row.place, row.played, row.score, row.cost.replace(",", ""), points
        marks = (_mark(row.rounds.get(number)) for number in rounds)
        writer.writerow([_as_text(row.attempt.name), *figures, *marks])
    return text.getvalue()


def _mark(played: Played | None) -> str:
    return "" if played is None else "right" if played.right else "wrong"


def _as_text(name: str) -> str:
    """A spreadsheet would run =1+1, and make a number of 007 or a date of May 4."""
    return name if name[0].isalpha() and not any(map(str.isdigit, name)) else f"'{name}"
