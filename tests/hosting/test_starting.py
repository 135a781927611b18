import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial

import pytest
import requests

from config import listening
from tests.accounts.people import sign_up, signed_in_as, together
from tests.hosting.postgres import free_port
from tests.hosting.site import one_line, play
from tests.support.server import ROOT
from tests.support.visitor import RemoteVisitor

SERVE = ("--bind", "127.0.0.1:0")
BOTH_COMMANDS = pytest.mark.parametrize(
    "command", [SERVE, ("manage", "purge")], ids=["serve", "manage"]
)


@pytest.mark.parametrize(
    "arguments",
    [("--bind", "8000"), ("--bind", "127.0.0.1:65536"), ("--workers", "0"), ("--workers", "two")],
)
def test_a_bad_argument_is_named(once, site, arguments):
    said = one_line(site.run(*arguments))
    assert all(word in said for word in arguments)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("localhost:80", ("localhost", 80)), ("[::1]:0", ("::1", 0)), (":81", ("0.0.0.0", 81))],
)
def test_ways_to_write_an_address(typed, meant):
    assert listening.address(typed) == meant


def test_a_port_in_use_is_named_before_any_work(once, site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        assert f"{address}: the port is in use" in one_line(site.run("--bind", address))
    assert not (site.folder / "data").exists()


@BOTH_COMMANDS
def test_a_wrong_setting_is_named(once, site, command):
    assert "UPCARD_PROXIES must be" in one_line(site.run(*command, UPCARD_PROXIES="yes"))


@BOTH_COMMANDS
def test_a_data_folder_that_cannot_be_written_is_named(once, site, command):
    (site.folder / "file").touch()
    folder = str(site.folder / "file" / "data")
    said = one_line(site.run(*command, UPCARD_DATA=folder, UPCARD_SECRET_KEY="given" * 10))
    assert f"{folder} cannot be written" in said


@BOTH_COMMANDS
def test_missing_psycopg_is_named(once, site, command):
    url = f"postgres://127.0.0.1:{free_port()}/upcard"
    assert "[postgres]" in one_line(site.run(*command, without="psycopg", DATABASE_URL=url))


@BOTH_COMMANDS
def test_a_database_that_cannot_be_used_is_named_without_its_password(site, command):
    (site.folder / "notes").write_text("Not a database. " * 100)
    url, cause = f"sqlite:///{site.folder}/notes", "not a database"
    if site.on_postgres:
        url, cause = f"postgres://me:hunter2@127.0.0.1:{free_port()}/upcard", "refused"
    said = one_line(site.run(*command, DATABASE_URL=url))
    assert cause in said
    assert "hunter2" not in said


def test_a_command_before_the_first_start_says_what_to_do(site):
    assert "manage migrate" in one_line(site.run("manage", "purge"))


def test_a_first_start_says_so_points_out_mistakes_and_clears_old_files(once, site):
    static = site.folder / "data" / "static"
    for age, edition in enumerate(["last", "older", "oldest"]):
        (static / edition).mkdir(parents=True)
        (static / edition / "collected").touch()
        os.utime(static / edition / "collected", (0, 1000 - age))
    site.start(1, UPCARD_PROXYS="1").kill()
    site.start(1)
    mistake, wait = site.log.splitlines()
    assert "UPCARD_PROXYS is not a setting. Did you mean UPCARD_PROXIES?" in mistake
    assert "first start takes a few seconds" in wait
    assert {each.name for each in static.iterdir()} & {"last", "older", "oldest"} == {"last"}


def test_instances_started_together_migrate_once_and_share_players(postgres, site):
    key = "one key for all " * 4
    starts = [
        partial(site.start, 1, UPCARD_DATA=str(site.folder / name), UPCARD_SECRET_KEY=key)
        for name in "abc"
    ]
    servers = together(*starts)
    assert site.sql("SELECT 1 FROM django_migrations GROUP BY app, name HAVING count(*) > 1") == []
    visitor = sign_up(RemoteVisitor(servers[0].url)).open()
    for server in servers * 2:
        visitor.url = server.url
        play(visitor)
    assert signed_in_as(visitor) == "Ada"


def test_without_gunicorn_waitress_serves(once, site):
    pytest.importorskip("waitress")
    server = site.start(without="gunicorn")
    visitor = play(RemoteVisitor(server.url).open(), 3)
    assert visitor.response.headers["Server"] == "waitress"
    assert visitor.fetch(visitor.page.select_one("[rel=stylesheet]")["href"]).ok
    server.process.terminate()
    assert server.process.wait(60) == 0


def test_runserver_works_with_nothing_set_up(once, site):
    address = f"127.0.0.1:{free_port()}"
    arguments = [sys.executable, "manage.py", "runserver", "--noreload", address]
    process = subprocess.Popen(arguments, cwd=ROOT, env=os.environ | site.environment)
    visitor = RemoteVisitor(f"http://{address}")
    del visitor.client.headers["Connection"]  # runserver would hang up without saying so.
    try:
        while process.poll() is None and not hasattr(visitor, "page"):
            time.sleep(0.1)
            with suppress(requests.ConnectionError):
                visitor.open()
        assert play(visitor).fetch("/static/css/base.css").ok
    finally:
        process.kill()
        process.wait()
