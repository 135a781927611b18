"""The rounds as CSV.

No cell holds anything that a player typed, and no text is written in a form that a spreadsheet
would take for a formula, a number or a date: so rules are one query, never a column of 3:2.
"""

import csv
import io
from collections.abc import Iterable, Iterator

from django.db.models import OuterRef, Subquery

from game.engine.amounts import Amount, written
from game.history.exported import BATCH, rounds_of
from game.history.ledger import settled
from game.records import models

COLUMNS = (
    "game",
    "kind",
    "round",
    "played_at_utc",
    "rules",
    "hands",
    "dealer",
    "moves",
    "outcomes",
    "bet",
    "insurance",
    "balance_before",
    "net",
    "reload",
    "balance_after",
    "shoe",
    "place",
)


def lines(player_id: int | None) -> Iterator[str]:
    yield _line(COLUMNS)
    reloads = models.Reload.objects.filter(game=OuterRef("game"), after_round=OuterRef("number"))
    rounds = rounds_of(player_id).select_related("game")
    for row in rounds.annotate(reloaded=Subquery(reloads.values("amount")[:1])).iterator(BATCH):
        yield _line(_cells(row, row.reloaded or 0))


def _cells(row: models.Round, reloaded: Amount) -> list[object]:
    last = row.steps()[-1]
    after = row.balance + row.net + reloaded
    amounts = (row.bet, last.insurance, row.balance, row.net, reloaded, after)
    return [
        row.game_id,  # With its dashes: bare hex digits such as 12e34 can read as a number.
        row.game.kind,
        row.number,
        f"{row.played_at:%Y-%m-%d %H:%M:%S}",
        row.rules,
        " / ".join(" ".join(hand.cards) for hand in last.hands),
        " ".join(last.dealer_shown),
        " ".join(last.moves),
        " / ".join(str(hand.outcome) for hand in settled(last).hands),
        *(written(amount, grouped=False) for amount in amounts),
        row.shoe_id,
        row.place,
    ]


def _line(cells: Iterable[object]) -> str:
    text = io.StringIO()
    csv.writer(text).writerow(cells)
    return text.getvalue()
