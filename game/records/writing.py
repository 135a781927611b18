"""Write history and records. Each function runs inside the move's own transaction."""

from typing import NamedTuple
from uuid import UUID

from django.db import connection
from django.utils import timezone

from game.engine.amounts import Amount, halves
from game.engine.boxes import Box, spelled
from game.engine.games import Game
from game.engine.rules import NAMED
from game.records import models

_BESTS = ("best_total", "most_held", "longest_streak")
_COUNTS = ("games", "rounds", "wins", "pushes", "losses", "blackjacks")
# Plain SQL: the ORM has no upsert that adds, and its update alone would cost a quarter of a move.
_ADD_TO_RECORD = (
    f'INSERT INTO records_record AS old (player_id, "table", {", ".join(_BESTS + _COUNTS)})'
    " VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s)"
    ' ON CONFLICT (player_id, "table") DO UPDATE SET '
    + "".join(
        f"{name} = CASE WHEN old.{name} IS NULL OR excluded.{name} > old.{name}"
        f" THEN excluded.{name} ELSE old.{name} END, "
        for name in _BESTS
    )
    + ", ".join(f"{name} = old.{name} + excluded.{name}" for name in _COUNTS)
)


class Bests(NamedTuple):
    best_total: Amount | None
    most_held: Amount
    longest_streak: int


def record_table(game: Game) -> str:
    return game.type.value if game.format.endless else game.rules.named


def has_best_total(table: str) -> bool:
    """Custom sets share a record, and a total under one is nothing to beat under another."""
    return table in NAMED


def open_game(player_id: int, game_id: UUID, game: Game) -> None:
    models.Game.objects.create(
        id=game_id, player_id=player_id, type=game.type, rules=game.rules.stored
    )


def close_game(game_id: UUID, *, finished: bool) -> None:
    models.Game.objects.filter(pk=game_id).update(ended_at=timezone.now(), finished=finished)


def keep_shoe(game_id: UUID, game: Game, *, retired: bool) -> None:
    shoe = models.Shoe(
        fingerprint=game.shoe.fingerprint,
        game_id=game_id,
        decks=game.rules.decks,
        relative=game.rules.variant.key,
        secret=game.shoe.secret if retired else "",
        phrase=game.shoe.phrase,
        retired_at=timezone.now() if retired else None,
    )
    models.Shoe.objects.bulk_create(
        [shoe],
        update_conflicts=True,
        update_fields=["secret", "retired_at"],
        unique_fields=["fingerprint"],
    )


def keep_round(game_id: UUID, before: Game, after: Game, hinted: int, counted: int) -> None:
    """Add the round that took the game from `before` to `after`."""
    state = after.round
    assert state is not None
    models.Round.objects.create(
        game_id=game_id,
        number=after.rounds,
        shoe_id=before.shoe.fingerprint,
        place=before.shoe.dealt,
        rules=state.rules.stored,
        balance=state.balance,
        bet=sum(state.own_bets),
        boxes="" if state.boxes == (Box(state.bet),) else spelled(state.boxes),
        cards=",".join(state.cards),
        moves=",".join(state.moves),
        hinted=hinted,
        counted=counted,
        forfeited=state.forfeited,
        net=state.net,
    )


def count_round(player_id: int, game: Game, *, finished: bool) -> None:
    """Count the round just ended, and the game too if it was `finished`."""
    state = game.round
    assert state is not None
    net = state.net
    add_to_record(
        models.Record(
            player_id=player_id,
            table=record_table(game),
            best_total=game.balance if finished else None,
            most_held=max(state.balance, game.balance),
            longest_streak=game.streak,
            games=int(finished),
            rounds=1,
            wins=int(net > 0),
            pushes=int(net == 0),
            losses=int(net < 0),
            blackjacks=sum(hand.is_blackjack for hand in state.own_hands),
        )
    )


def keep_reload(player_id: int, game_id: UUID, game: Game) -> None:
    models.Reload.objects.create(
        game_id=game_id, after_round=game.rounds, amount=game.format.reload
    )
    add_to_record(
        models.Record(player_id=player_id, table=record_table(game), most_held=game.balance)
    )


def add_to_record(new: models.Record) -> None:
    """Fold an unsaved record into the player's own: bests by the larger, counts added."""
    total = None if new.best_total is None else halves(new.best_total)
    bests = total, halves(new.most_held), new.longest_streak
    counts = (getattr(new, name) for name in _COUNTS)
    with connection.cursor() as cursor:
        cursor.execute(_ADD_TO_RECORD, [new.player_id, new.table, *bests, *counts])


def bests(player_id: int | None, game: Game) -> Bests:
    """The records that this game plays against."""
    table = record_table(game)
    rows = models.Record.objects.filter(player=player_id, table=table).values_list(*_BESTS)
    for best, most, streak in rows if player_id else ():
        total = best or 0
        # To have gone broke is no total to beat.
        to_beat = has_best_total(table) and total >= game.format.smallest_bet
        return Bests(total if to_beat else None, most, streak)
    return Bests(None, game.format.start, 0)
