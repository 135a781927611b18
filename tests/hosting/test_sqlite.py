import sqlite3
from contextlib import closing
from threading import Timer

import pytest
from django.db import connection, transaction
from filelock import FileLock

from config.sqlite3.base import LONGEST_LOG
from game import sql


def run(statement, *values):
    with connection.cursor() as cursor:
        return cursor.execute(statement, values).fetchall()


@pytest.fixture
def file(once, transactional_db, tmp_path):
    """A database of its own, under the site's settings."""
    usual = connection.settings_dict["NAME"]
    connection.close()
    connection.settings_dict["NAME"] = file = tmp_path / "db"
    run("CREATE TABLE filler (bytes)")
    yield file
    connection.close()
    connection.settings_dict["NAME"] = usual


def test_a_commit_reaches_the_disk_and_sqlite_starts_no_checkpoint_itself(file):
    assert run("PRAGMA synchronous") == [(2,)]  # FULL
    assert run("PRAGMA wal_autocheckpoint") == [(0,)]


def test_the_log_stays_short_and_a_checkpoint_under_way_holds_up_no_commit(file):
    def log_after_many_commits():
        for _ in range(12):
            with transaction.atomic():
                run("INSERT INTO filler VALUES (randomblob(%s))", LONGEST_LOG // 4)
        return file.with_name("db-wal").stat().st_size

    with FileLock(file.with_name("db-checkpoint.lock")):
        assert log_after_many_commits() > 2.5 * LONGEST_LOG
    assert log_after_many_commits() < 1.5 * LONGEST_LOG


@pytest.mark.parametrize("mode", ["PASSIVE", "TRUNCATE"])
def test_no_commit_can_reset_the_log_as_a_checkpoint_starts(file, mode):
    """The steps of the WAL-reset bug: a whole checkpoint, a second, and a commit as that starts."""
    resets = []

    def commit_first(execute, statement, *rest):
        if "wal_checkpoint" in statement:
            header = file.with_name("db-wal").read_bytes()[:32]  # A reset writes a new one.
            other.execute("INSERT INTO filler VALUES ('a move')")
            resets.append(not file.with_name("db-wal").read_bytes().startswith(header))
        return execute(statement, *rest)

    with closing(sqlite3.connect(file, isolation_level=None)) as other:
        assert sql.checkpoint(connection, "PASSIVE")
        with connection.execute_wrapper(commit_first):
            assert sql.checkpoint(connection, mode)
    assert resets == [False]


def test_a_transaction_waits_its_turn_and_leaves_the_usual_patience(file):
    with closing(sqlite3.connect(file, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        Timer(0.2, other.rollback).start()
        with transaction.atomic():
            other.execute("PRAGMA busy_timeout = 0")
            with pytest.raises(sqlite3.OperationalError, match="locked"):
                other.execute("BEGIN IMMEDIATE")
            assert run("PRAGMA busy_timeout") == [(5000,)]
