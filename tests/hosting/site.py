"""A site with a data folder and a database of its own, as an operator would have."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.server import ROOT, Server, command

KEY = "The quick brown fox jumps over the lazy dog, and then it sits down."


class Site:
    collected = None

    def __init__(self, folder, database_url=""):
        self.folder = Path(folder)
        self.environment = {"UPCARD_DATA": str(self.folder / "data"), "DATABASE_URL": database_url}
        if self.on_postgres:
            self.environment["UPCARD_SECRET_KEY"] = KEY
        self._servers = []

    @property
    def on_postgres(self):
        return self.environment["DATABASE_URL"].startswith("postgres")

    @property
    def log(self):
        return (self.folder / "log").read_text()

    @property
    def complaints(self):
        return [line for line in self.log.splitlines() if "first start takes" not in line]

    def start(self, *arguments, **changes):
        """It takes the static files of an earlier start, unless it has a folder for its own."""
        static = Path((self.environment | changes)["UPCARD_DATA"]) / "static"
        fresh = not static.exists()
        if fresh and Site.collected:
            shutil.copytree(Site.collected, static)
        with (self.folder / "log").open("a") as log:
            self._servers.append(
                server := Server(*arguments, log=log, **self.environment | changes)
            )
        if fresh and not Site.collected:
            kept = Path(tempfile.mkdtemp(dir=os.environ["UPCARD_DATA"])) / "static"
            Site.collected = shutil.copytree(static, kept)
        return server

    def run(self, *arguments, without=None, **changes):
        return subprocess.run(
            command(*arguments, without=without),
            cwd=ROOT,
            env=os.environ | self.environment | changes,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def connect(self):
        if not self.on_postgres:
            return closing(sqlite3.connect(self.folder / "data" / "upcard.sqlite3"))
        import psycopg

        return closing(psycopg.connect(self.environment["DATABASE_URL"]))

    def sql(self, statement):
        with self.connect() as database:
            cursor = database.execute(statement)
            rows = cursor.fetchall() if cursor.description else None
            database.commit()
        return rows

    def stop(self):
        for server in self._servers:
            server.kill()


def one_line(finished):
    """What a command that failed had to say."""
    assert finished.returncode != 0
    assert (finished.stdout, finished.stderr.count("\n")) == ("", 1), finished.stderr
    return finished.stderr


def revision(visitor):
    return int(visitor.page.select_one("[name=revision]")["value"])


def next_move(visitor):
    """A form that is sure to count, whatever the cards."""
    move = next(each for each in ("deal", "decline", "stand") if each in visitor.moves)
    return visitor.form(f"[name=move][value={move}]")


def play(visitor, moves=1):
    for _ in range(moves):
        before = revision(visitor)
        assert visitor.send(*next_move(visitor)).response.status_code == 200
        assert revision(visitor) == before + 1
    return visitor
