"""Hosted databases are reached through a pooler."""

from functools import partial

import pytest

from tests.accounts.people import sign_up, signed_in_as, together
from tests.hosting.site import next_move, play
from tests.support.visitor import RemoteVisitor

LIMITS = """
from django.db import connection, transaction
with transaction.atomic(), connection.cursor() as cursor:
    cursor.execute("SELECT current_setting('lock_timeout'), "
                   "current_setting('idle_in_transaction_session_timeout')")
    print(*cursor.fetchone())
"""


@pytest.mark.parametrize("mode", ["session", "transaction"])
def test_it_starts_plays_downloads_and_starts_again(postgres, program, site, mode):
    with postgres.bouncer(program("pgbouncer"), mode) as port:
        url = site.environment["DATABASE_URL"].replace(str(postgres.port), str(port))
        start = partial(site.start, 1, DATABASE_URL=url)
        servers = together(*(partial(start, UPCARD_DATA=str(site.folder / name)) for name in "ab"))
        assert site.sql("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'") == []
        ada = play(sign_up(RemoteVisitor(servers[0].url)).open(), 9)
        paths = ["/records/rounds.csv", "/records/export.json"] * 15
        files = together(*(partial(ada.tab().fetch, path) for path in paths))
        assert len({file.text for file in files[::2]}) == 1
        assert all(file.json()["rounds"] for file in files[1::2])
        assert ada.fetch("/strategy/?decks=3&format=json").ok
        assert (
            site.run("manage", "shell", "-v0", "-c", LIMITS, DATABASE_URL=url).stdout == "5s 2min\n"
        )

        site.stop()
        ada.url = start().url
        assert ada.send(*next_move(ada)).response.ok
        assert signed_in_as(ada) == "Ada"
        assert "Error" not in site.log


def test_an_operators_own_time_limit_is_kept(postgres, site):
    url = site.environment["DATABASE_URL"] + "?options=-c%20lock_timeout%3D9s"
    assert site.run("manage", "shell", "-v0", "-c", LIMITS, DATABASE_URL=url).stdout == "9s 2min\n"
