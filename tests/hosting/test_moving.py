import json
import shutil

from tests.accounts.people import sign_up, signed_in_as
from tests.hosting.site import one_line, play
from tests.support.visitor import RemoteVisitor

# Every row as Python holds it, to the microsecond and the half point.
ROWS = """
import json
from django.apps import apps
models = apps.get_models(include_auto_created=True)
models = [m for m in models if m._meta.label != "accounts.Purge"]
plain = lambda value: json.dumps(value, sort_keys=True, default=str)
print(plain({m._meta.label: sorted(map(plain, m.objects.values())) for m in models}))
"""


def rows(site, **changes):
    return json.loads(site.run("manage", "shell", "-v0", "-c", ROWS, **changes).stdout)


def test_everything_arrives_whole_and_play_goes_on(postgres, site):
    old = site.start(1, DATABASE_URL="")
    players = [RemoteVisitor(old.url).open(), sign_up(RemoteVisitor(old.url)).open()]
    for player in players:
        game = play(player, 9).page.select_one("[name=id]")["value"]
        assert player.fetch(f"/review/{game}/").ok
    assert "Stop the site first" in one_line(site.run("manage", "move_from_sqlite"))
    old.kill()
    half = "from game.records.models import *; from fractions import Fraction as F; "
    half += "Record.objects.update(most_held=F(2015, 2))"
    site.run("manage", "shell", "-c", half, DATABASE_URL="")
    data = site.folder / "data"
    before, backup = rows(site, DATABASE_URL=""), shutil.copy(data / "upcard.sqlite3", site.folder)

    # A copy that fails as late as it can, when it commits.
    site.run("manage", "migrate")
    site.sql("ALTER TABLE records_round ADD CONSTRAINT late UNIQUE (bet) INITIALLY DEFERRED")
    assert '"late"' in one_line(site.run("manage", "move_from_sqlite"))
    site.sql("ALTER TABLE records_round DROP CONSTRAINT late")

    assert "Copied" in site.run("manage", "move_from_sqlite").stdout
    assert [file.name for file in data.glob("upcard.sqlite3*") if file.stat().st_size] == []
    moved = rows(site)
    assert moved == before
    assert all(moved[name] for name in ("coach.GradedRound", "records.Round", "accounts.Session"))
    assert "2015/2" in moved["records.Record"][0]
    assert "already in use" in one_line(site.run("manage", "move_from_sqlite", backup))
    assert rows(site, DATABASE_URL=f"sqlite:///{backup}") == before

    url = site.start(1).url
    for player in players:
        player.url = url
        play(player, 4)
    assert signed_in_as(players[1]) == "Ada"
    assert signed_in_as(play(sign_up(RemoteVisitor(url), "Bea").open(), 4)) == "Bea"


def test_it_needs_postgres_to_move_to(once, site):
    assert "DATABASE_URL must name" in one_line(site.run("manage", "move_from_sqlite"))
