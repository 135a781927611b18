"""Take deleted history off the disk, a little at a time, so that no move waits long."""

import logging
import time
from collections.abc import Callable
from datetime import UTC, datetime
from threading import Thread
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

from game import sql
from game.advice import heavy_work
from game.coach.models import GradedRound, Mistake
from game.records.models import Game, Player, Round, Shoe

ROWS = 1000
OWNERS = 50  # Of rows that others hang on.
PAUSE_SECONDS = 0.03
LOG_PATIENCE_MS = 50

# The date of a player who only holds what is being deleted. A purge finishes any that are left.
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)

logger = logging.getLogger(__name__)


def delete_games(player_id: int) -> None:
    """Inside a transaction. A long history is only taken from its owner, and cleared afterwards."""
    games = Game.objects.filter(player=player_id)
    rounds, shoes = (many.objects.filter(game__player=player_id) for many in (Round, Shoe))
    if rounds[ROWS:].exists() or shoes[4 * OWNERS :].exists():
        nobody = Player.objects.create(created_at=LONG_AGO)
        games.update(player=nobody)
        transaction.on_commit(lambda: _in_background(lambda: _clear_for_good(nobody.pk)))
    else:
        games.delete()
    transaction.on_commit(_empty_log_soon, robust=True)


def clear(players: QuerySet[Player]) -> int:
    """Delete these players, whom nobody can reach any more, and count them."""
    cleared = 0
    while batch := list(players.values_list("pk", flat=True)[:OWNERS]):
        games = Game.objects.filter(player__in=batch)
        while some := list(games.values_list("pk", flat=True)[:OWNERS]):
            for many in (Mistake, GradedRound, Round):
                delete_all(many.objects.filter(game__in=some), ROWS)
            delete_all(Shoe.objects.filter(game__in=some), OWNERS)
            delete_all(Game.objects.filter(pk__in=some), OWNERS)
        cleared += delete_all(players.filter(pk__in=batch), OWNERS)
    return cleared


def delete_all(rows: QuerySet[Any], at_once: int) -> int:
    deleted = 0
    while batch := list(rows.values_list("pk", flat=True)[:at_once]):
        with heavy_work.one_at_a_time:
            deleted += rows.filter(pk__in=batch).delete()[1].get(rows.model._meta.label, 0)
        time.sleep(PAUSE_SECONDS)
    return deleted


def empty_log(tries: int = 1) -> bool:
    """SQLite's write-ahead file keeps old pages, deleted rows and all, until it is emptied.

    Moves wait while this waits for a reader, such as a backup, so each try is short.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return True
    with connection.cursor() as cursor:
        [usual] = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout = {LOG_PATIENCE_MS}")
        try:
            for attempt in range(tries):
                time.sleep(min(attempt * PAUSE_SECONDS, 1))
                if sql.checkpoint(connection, "TRUNCATE"):
                    return True
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual}")
    return False


def _empty_log_soon() -> None:
    if not empty_log(tries=3):
        _in_background(lambda: empty_log(tries=600))


def _clear_for_good(player_id: int) -> None:
    clear(Player.objects.filter(pk=player_id))
    empty_log(tries=600)


def _in_background(job: Callable[[], object]) -> None:
    def run() -> None:
        try:
            job()
        except Exception:
            logger.exception("Deleted history could not be cleared; the next purge tries again.")
        finally:
            connection.close()

    Thread(target=run, name="clearing", daemon=True).start()
