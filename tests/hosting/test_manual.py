"""docs/hosting.md, tried as it is written."""

import re
import runpy
import subprocess
from pathlib import Path

import pytest
import requests

import config.settings
from config import environment
from tests.accounts.people import sign_up, signed_in_as
from tests.hosting.certificate import certificate
from tests.hosting.manual import PAGE, block, documented_settings, follow
from tests.hosting.postgres import free_port, wait_for_port
from tests.hosting.site import play, revision
from tests.hosting.test_sizes import LONGEST_ADDRESS
from tests.support.visitor import RemoteVisitor


def test_every_setting_is_listed_with_its_default(monkeypatch):
    defaults, count = {}, environment.count

    def noting(name, default, least=0):
        defaults[name] = str(default)
        return count(name, default, least)

    monkeypatch.setattr(environment, "count", noting)
    runpy.run_path(config.settings.__file__)
    listed = dict(re.findall(r"^\| `([A-Z_]+)` \| (.+?) \|", PAGE, re.MULTILINE))
    assert listed.pop("GUNICORN_CMD_ARGS")
    assert set(listed) == {name for name in environment.NAMES_READ if not name.startswith("_")}
    assert defaults.items() <= listed.items()


def test_the_deployment_check_is_clean(site, monkeypatch):
    monkeypatch.delenv("DJANGO_ALLOW_ASYNC_UNSAFE")
    checked = site.run("manage", "check", "--deploy", **documented_settings() | site.environment)
    assert checked.stdout + checked.stderr == "System check identified no issues (2 silenced).\n"


def test_without_a_proxy_its_header_is_not_believed(server):
    reply = RemoteVisitor(server.url).fetch("/robots.txt", headers={"X-Forwarded-Proto": "https"})
    assert f"{server.url}/sitemap.xml" in reply.text


@pytest.fixture
def behind_nginx(once, program, site):
    """A visitor to the site over HTTPS, and the same site's two other ways in."""
    http, https, folder = free_port(), free_port(), site.folder
    url = f"https://localhost:{https}"
    server = site.start(1, **documented_settings() | site.environment | {"UPCARD_URL": url})
    certificate(program, folder)
    places = {
        "listen 80;": f"listen 127.0.0.1:{http};",
        "listen 443": f"listen 127.0.0.1:{https}",
        "listen [::]": "# ",
        "/etc/letsencrypt/live/cards.example.org": folder,
        "cards.example.org": "localhost",
        "/var/log/nginx": folder,
        "127.0.0.1:8000;": f"127.0.0.1:{server.port};",
    }
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}}"
        f"http {{ {scratch} {block('## HTTPS with nginx', places)} }}"
    )
    nginx = subprocess.Popen([program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"])
    wait_for_port(https, nginx)
    visitor = RemoteVisitor(url)
    visitor.client.verify = str(folder / "fullchain.pem")
    visitor.client.headers["Origin"] = url
    yield visitor, f"http://localhost:{http}", server.url
    nginx.kill()
    nginx.wait()


def test_https_behind_nginx(behind_nginx):
    visitor, plain, direct = behind_nginx
    play(sign_up(visitor).open(), 3)
    assert visitor.response.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert signed_in_as(visitor) == "Ada"
    assert all(cookie.secure for cookie in visitor.client.cookies)

    claim = {"X-Forwarded-Proto": "https"}
    assert visitor.fetch(f"{plain}/guide/", headers=claim).url == f"{visitor.url}/guide/"
    health = visitor.fetch(f"{direct}/healthz")
    assert (health.status_code, health.history) == (200, [])

    slashless = LONGEST_ADDRESS.replace("/?", "?")
    assert visitor.fetch(slashless, headers={"Referer": visitor.url + LONGEST_ADDRESS}).ok
    assert "at most 64 KB" in visitor.fetch("/play/", {"move": "a" * 70_000}).text


def test_a_download_that_breaks_behind_nginx_is_not_taken_for_whole(behind_nginx, site):
    visitor = play(behind_nginx[0].open(), 4)
    same = "game_id, shoe_id, place, rules, balance, bet, cards, hinted, counted, forfeited, net"
    site.sql(
        "WITH RECURSIVE copies(n) AS (SELECT 10 UNION SELECT n + 1 FROM copies WHERE n < 1300)"
        f" INSERT INTO records_round (number, moves, played_at, {same})"
        f" SELECT n, iif(n = 1300, 'unreadable', moves), played_at, {same}"
        " FROM copies, records_round WHERE number = 1"
    )
    for encoding in ("identity", "gzip"):
        with pytest.raises(requests.exceptions.ChunkedEncodingError):
            visitor.fetch("/records/rounds.csv", headers={"Accept-Encoding": encoding})


def test_the_shell_reads_awkward_settings_as_they_are_written(tmp_path):
    awkward = "pa$HOME(ss) & `true` \\n #;"
    written = block("In `/etc/upcard.env`").replace("/var/lib/upcard", awkward)
    written += subprocess.getoutput(re.search("echo .*(?= >>)", block("To move from SQLite"))[0])
    (tmp_path / "env").write_text(written.replace("PASSWORD", awkward))
    places = {
        "/etc/upcard.env": tmp_path / "env",
        "runuser -u upcard -- /opt/upcard/bin/upcard manage": "printenv",
    }
    wrapper = ["sh", "-c", block("## Operator commands", places), "upcard-manage"]
    read = subprocess.check_output([*wrapper, "UPCARD_DATA", "DATABASE_URL"], text=True)
    assert read.splitlines() == [awkward, f"postgres://upcard:{awkward}@127.0.0.1/upcard"]


def test_back_up_and_restore_while_running(program, site):
    kind = "PostgreSQL" if site.on_postgres else "SQLite"
    program("pg_dump" if site.on_postgres else "sqlite3")
    url = site.start().url
    players = [RemoteVisitor(url).open(), sign_up(RemoteVisitor(url)).open()]
    for _ in range(2):
        saved = [(revision(play(each, 4)), each.balance) for each in players]
        follow(f"Back up {kind}", site)
        (site.folder / "backups" / "new").write_text("What an interrupted backup leaves behind.")
    for player in players:
        play(player, 4)
    follow(f"Restore {kind}", site)
    assert [(revision(each.open()), each.balance) for each in players] == saved
    for player in players:
        play(player, 4)
    assert signed_in_as(players[1]) == "Ada"


def test_a_backup_of_a_database_that_is_gone_fails_and_keeps_the_last(program, site):
    program("sqlite3")
    kept = site.folder / "backups" / "upcard.sqlite3"
    kept.parent.mkdir()
    kept.write_text("The last good backup.")
    Path(site.environment["UPCARD_DATA"]).mkdir(exist_ok=True)
    with pytest.raises(subprocess.CalledProcessError):
        follow("Back up SQLite", site)
    assert kept.read_text() == "The last good backup."


def test_a_backup_from_before_an_upgrade_is_restored(program, site):
    program("pg_dump" if site.on_postgres else "sqlite3")
    assert site.run("manage", "migrate", "challenges", "zero").returncode == 0
    assert site.run("manage", "migrate", "records").returncode == 0
    follow(f"Back up {'PostgreSQL' if site.on_postgres else 'SQLite'}", site)
    if site.on_postgres:
        site.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        follow("That refuses an earlier release's dump", site)
    url = site.start(1).url
    if not site.on_postgres:
        follow("Restore SQLite", site)
    assert RemoteVisitor(url).open("/daily/").move("deal").text("h1") == "Round 1 of 10"


def test_the_placeholder_for_a_key_gets_a_warning(site):
    key = documented_settings("Give it these settings")["UPCARD_SECRET_KEY"]
    site.start(1, UPCARD_SECRET_KEY=key)
    assert "The secret key is easy to guess" in site.log
