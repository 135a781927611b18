"""A platform with a router, a PORT, a DATABASE_URL and a disk that does not last, by imitation."""

import os
import shutil
import socket
import subprocess
import sys
import time

import pytest

from tests.accounts.people import sign_up, signed_in_as
from tests.hosting.manual import block, documented_settings
from tests.hosting.postgres import free_port
from tests.hosting.site import KEY, one_line, play, revision
from tests.support.server import ROOT
from tests.support.visitor import RemoteVisitor

HOST = "cards.example.org"
ROUTED = {"Host": HOST, "X-Forwarded-Proto": "https", "X-Forwarded-For": "203.0.113.7"}


class RoutedVisitor(RemoteVisitor):
    """What reaches the site from a browser, once a router has ended HTTPS."""

    def __init__(self, url):
        super().__init__(url)
        self.client.headers.update(ROUTED | {"Origin": f"https://{HOST}"})
        self.jar = {}

    def fetch(self, path, data=None, headers=None):
        cookies = {"Cookie": "; ".join(map("=".join, self.jar.items()))}
        reply = self.client.request(
            "GET" if data is None else "POST",
            self.url + path,
            data=data,
            headers=cookies | (headers or {}),
            allow_redirects=False,
        )
        self.jar |= reply.cookies.get_dict()
        return self.fetch(reply.headers["Location"]) if reply.is_redirect else reply


def test_the_recipe_builds_starts_and_outlives_its_disk(postgres, site):
    port, disk = free_port(), site.folder / "disk"
    settings = documented_settings("Give it these settings") | {"UPCARD_DATA": str(disk)}
    settings["UPCARD_SECRET_KEY"] = settings["UPCARD_SECRET_KEY"].replace("KEY", KEY)
    build = [sys.executable, "manage.py", "collectstatic", "--noinput"]
    environment = os.environ | settings | {"DATABASE_URL": ""}
    subprocess.run(build, cwd=ROOT, env=environment, check=True, capture_output=True)

    # The recipe's own command, but for listening on loopback alone.
    words = block("probe `/healthz`, and start with", {"0.0.0.0": "127.0.0.1", "upcard": "echo"})
    arguments = subprocess.getoutput(f"PORT={port}; {words}").split()
    assert arguments == ["--bind", f"127.0.0.1:{port}"]

    server = site.start(1, port, **settings)
    assert RemoteVisitor(server.url).fetch("/healthz", headers={"Host": "10.1.2.3:8000"}).ok
    ada = play(sign_up(RoutedVisitor(server.url)).open(), 3)
    before = revision(ada)
    server.process.terminate()
    assert server.process.wait(60) == 0
    shutil.rmtree(disk)

    site.start(1, port, **settings)
    assert revision(ada.open()) == before
    assert ada.fetch(ada.page.select_one("[rel=stylesheet]")["href"]).content
    assert signed_in_as(play(ada)) == "Ada"
    assert site.complaints == []


def test_a_key_that_a_lost_disk_would_take_is_warned_of(postgres, site):
    site.start(1, UPCARD_SECRET_KEY="")
    assert "If that disk is lost, everyone is signed out" in site.log


@pytest.mark.parametrize("htmx", [False, True])
def test_https_with_no_site_url_names_the_setting(visitor, caplog, htmx):
    visitor.open().client.defaults["HTTP_ORIGIN"] = "https://testserver"
    visitor.move("deal", htmx=htmx)
    said = (visitor.open() if htmx else visitor).text()
    assert "reached at https://testserver" in said
    assert "sets UPCARD_URL" in said
    assert "sets UPCARD_URL" in caplog.text
    assert "out of date" not in said


def test_another_sites_form_is_not_taken_for_that(visitor):
    visitor.open().client.defaults["HTTP_ORIGIN"] = "https://elsewhere.example"
    assert visitor.move("deal").response.status_code == 403
    assert "UPCARD_URL" not in visitor.text()


def test_gunicorn_takes_more_options_and_a_name_may_have_accents(once, site):
    options = f"--keep-alive 95 --threads 1 --access-logfile {site.folder / 'access'}"
    server = site.start(1, GUNICORN_CMD_ARGS=options, UPCARD_URL="http://Straße.Über.example")
    assert "cannot set threads" in site.log
    ask = b"HEAD /privacy/?private HTTP/1.1\r\nHost: xn--strae-oqa.xn--ber-goa.example\r\n\r\n"
    with socket.create_connection(("127.0.0.1", server.port)) as router:
        for pause in (3.2, 0):  # gunicorn's own is 2 s, looked at every second.
            router.sendall(ask)
            assert router.recv(9999).startswith(b"HTTP/1.1 200")
            time.sleep(pause)
    access = (site.folder / "access").read_text()
    assert ("/privacy/" in access, "private" in access) == (True, False)


@pytest.mark.parametrize("options", ["--keep-alive soon", "--keep-alive -1", "stray", "'"])
def test_a_bad_gunicorn_option_is_named(once, site, options):
    said = one_line(site.run("--bind", "127.0.0.1:0", GUNICORN_CMD_ARGS=options))
    assert "GUNICORN_CMD_ARGS cannot be used" in said


def test_emptied_static_files_are_made_again(once, site):
    site.start(1).kill()
    for file in (site.folder / "data" / "static").glob("*/css/base.*"):
        file.write_bytes(b"")
    visitor = RemoteVisitor(site.start(1).url).open()
    assert len(visitor.fetch(visitor.page.select_one("[rel=stylesheet]")["href"]).text) > 1000


# It says in which process the first solve is begun.
AS_ON_MACOS = """
import os, platform, sys, threading
platform.system = lambda: "Darwin"
master = os.getpid()
def note(frame, event, argument):
    if frame.f_code.co_name == "solve" and "solver" in frame.f_code.co_filename:
        sys.settrace(None)
        print("solved in the", "master" if os.getpid() == master else "worker", file=sys.stderr)
sys.settrace(note)
threading.settrace(note)
"""


def test_on_macos_nothing_is_solved_before_the_fork(once, site):
    site.start(1, first=AS_ON_MACOS)
    give_up = time.monotonic() + 60
    while "solved in" not in site.log and time.monotonic() < give_up:
        time.sleep(0.05)
    assert "solved in the worker" in site.log
    assert "master" not in site.log
