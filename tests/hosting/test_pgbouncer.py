"""Hosted databases are reached through a pooler."""

import re
from functools import partial

import pytest

from tests.accounts.people import sign_up, signed_in_as, together
from tests.hosting.site import next_move, one_line, play
from tests.support.visitor import RemoteVisitor

LIMITS = """
from django.db import connection, transaction
with transaction.atomic(), connection.cursor() as cursor:
    cursor.execute("SELECT current_setting('lock_timeout'), "
                   "current_setting('idle_in_transaction_session_timeout')")
    print(*cursor.fetchone())
"""

REFUSE = """
CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'refused'; END $$;
CREATE TRIGGER refuse BEFORE UPDATE ON accounts_session FOR EACH ROW EXECUTE FUNCTION refuse();
CREATE TRIGGER refuse BEFORE UPDATE ON records_player FOR EACH ROW EXECUTE FUNCTION refuse()
"""


@pytest.fixture(params=["direct", "transaction"])
def either_way(request, postgres, program, site):
    """The site, straight on PostgreSQL and then through PgBouncer."""
    if request.param == "direct":
        yield site
        return
    with postgres.bouncer(program("pgbouncer"), request.param) as port:
        url = site.environment["DATABASE_URL"]
        site.environment["DATABASE_URL"] = url.replace(str(postgres.port), str(port))
        yield site


def test_a_failed_statement_leaves_no_secret_in_postgresqls_log(postgres, either_way):
    site, earlier = either_way, len(postgres.log)  # Other tests' triggers quote whole rows.
    url = site.start(1).url
    players = [RemoteVisitor(url).open(), sign_up(RemoteVisitor(url)).open()]
    # For a broken constraint, PostgreSQL quotes the first 64 bytes of each value in the row.
    site.sql("ALTER TABLE records_shoe ADD CONSTRAINT no_shoes CHECK (false)")
    for player in players:
        while player.send(*next_move(player)).response.ok:
            pass
    site.sql("ALTER TABLE records_shoe DROP CONSTRAINT no_shoes;" + REFUSE)
    for player in players:
        assert not player.send(*next_move(player.open())).response.ok

    log = postgres.log[earlier:]
    for failed in ("Failing row", 'UPDATE "accounts_session"', 'UPDATE "records_player"'):
        assert failed in log
    saves = site.sql(
        "SELECT session_data FROM accounts_session UNION SELECT saves FROM records_player"
    )
    secrets = re.findall(r'secret":"(\w{64})', str(saves))
    assert len(secrets) >= 4
    for private in (*secrets, '"order"', *(player.session_key for player in players)):
        assert private not in log


@pytest.mark.parametrize("either_way", ["transaction"], indirect=True)
def test_another_key_is_refused_until_the_others_have_stopped(either_way):
    site, another = either_way, {"UPCARD_SECRET_KEY": "another" * 8}
    first = site.start(1)
    assert "one UPCARD_SECRET_KEY" in one_line(site.run("--bind", "127.0.0.1:0", **another))
    assert site.complaints == []
    guest = play(RemoteVisitor(first.url).open())
    first.kill()
    guest.url = site.start(1, **another).url
    play(guest)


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
