"""What is kept of a release: VERSION.sql.gz, its database, and VERSION.json.gz, what it showed."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support.server import Server

FOLDER = Path(__file__).parent
DATABASE = "upcard.sqlite3"
SECRET_KEY = "the key of the databases in tests/releases, and of nothing else"


def versions():
    return sorted(file.name.removesuffix(".sql.gz") for file in FOLDER.glob("*.sql.gz"))


def site(data):
    """The real command on this data folder, which it migrates as it starts."""
    return Server(1, UPCARD_DATA=str(data), UPCARD_SECRET_KEY=SECRET_KEY, DATABASE_URL="")


def pack(data, version):
    with closing(sqlite3.connect(data / DATABASE)) as database:
        # Sessions last 400 days and rooms 90, and these are to be opened for much longer.
        database.execute(
            "UPDATE accounts_session SET expire_date = '2999-01-01 00:00:00'"
            " WHERE account_id IS NOT NULL OR player_id IS NOT NULL"
        )
        for rooms in "challenges_challenge", "tables_table":
            database.execute(f"UPDATE {rooms} SET active_at = '2999-01-01 00:00:00'")
        dump = "\n".join(database.iterdump())
    (FOLDER / f"{version}.sql.gz").write_bytes(gzip.compress(dump.encode(), mtime=0))


def unpack(version, data):
    with closing(sqlite3.connect(data / DATABASE)) as database:
        database.execute("PRAGMA synchronous = OFF")
        database.executescript(
            gzip.decompress((FOLDER / f"{version}.sql.gz").read_bytes()).decode()
        )


def read_notes(version):
    return json.loads(gzip.decompress((FOLDER / f"{version}.json.gz").read_bytes()))


def write_notes(version, notes):
    text = json.dumps(notes, indent=1)
    (FOLDER / f"{version}.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
