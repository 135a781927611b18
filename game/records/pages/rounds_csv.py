"""The rounds as CSV.

No cell holds anything that a player typed, and no text is written in a form that a spreadsheet
would take for a formula, a number or a date: so rules are one query, never a column of 3:2.
"""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from game.engine.amounts import Amount, written
from game.engine.hand import Hand
from game.engine.side_bets import Side
from game.records import models
from game.records.models import settled
from game.records.pages.export import rounds_of
from game.records.pages.games import games_of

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
    "boxes",
    "box_bets",
    "pairs_bet",
    "poker_bet",
    "side_bets_net",
    "computers",
    "computers_hands",
)


def lines(player_id: int | None) -> Iterator[str]:
    yield _line(COLUMNS)
    games = games_of(player_id)
    reloads = models.Reload.objects.filter(game__in=games)
    game_types = dict(games.values_list("pk", "type"))
    reloaded = {(each.game_id, each.after_round): each.amount for each in reloads}
    for row in rounds_of(player_id):
        if game_type := game_types.get(row.game_id):  # Or it was begun this instant.
            yield _line(_cells(row, game_type, reloaded.get((row.game_id, row.number), 0)))


def _cells(row: models.Round, game_type: str, reloaded: Amount) -> list[object]:
    last = row.steps()[-1]
    end = settled(last)
    after = row.balance + row.net + reloaded
    amounts = (row.bet, last.insurance, row.balance, row.net, reloaded, after)
    return [
        row.game_id,  # With its dashes: bare hex digits such as 12e34 can read as a number.
        game_type,
        row.number,
        f"{row.played_at:%Y-%m-%d %H:%M:%S}",
        row.rules,
        _by_box(end.own_hands, _cards),
        " ".join(last.dealer_shown),
        " ".join(last.own_moves),
        _by_box(end.own_hands, lambda hand: str(hand.outcome)),
        *(written(amount, grouped=False) for amount in amounts),
        row.shoe_id,
        row.place,
        len(end.own_bets),
        " | ".join(map(str, end.own_bets)),
        *(sum(box.on(side) for box in end.boxes) for side in Side),
        sum(bet.net for bet in end.side_bets),
        sum(box.computer for box in end.boxes),
        _by_box([hand for hand in end.hands if not end.owns(hand.box)], _cards),
    ]


def _by_box(hands: Iterable[Hand], said: Callable[[Hand], str]) -> str:
    boxes = groupby(hands, lambda hand: hand.box)
    return " | ".join(" / ".join(map(said, held)) for _, held in boxes)


def _cards(hand: Hand) -> str:
    return " ".join(hand.cards)


def _line(cells: Iterable[object]) -> str:
    text = io.StringIO()
    csv.writer(text).writerow(cells)
    return text.getvalue()
