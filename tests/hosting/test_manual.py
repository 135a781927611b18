"""docs/hosting.md, tried as it is written."""

import re
import runpy
import socket
import subprocess
import time
from contextlib import suppress

import pytest

import config.settings
from config import environment
from tests.accounts.people import sign_up, signed_in_as
from tests.hosting.manual import PAGE, block, documented_settings, follow
from tests.hosting.postgres import free_port
from tests.hosting.site import play, turn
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
    assert set(listed) == {name for name in environment.NAMES_READ if not name.startswith("_")}
    assert defaults.items() <= listed.items()


def test_the_deployment_check_is_clean(site, monkeypatch):
    monkeypatch.delenv("DJANGO_ALLOW_ASYNC_UNSAFE")
    checked = site.run("manage", "check", "--deploy", **documented_settings() | site.environment)
    assert checked.stdout + checked.stderr == "System check identified no issues (0 silenced).\n"


def test_without_a_proxy_its_header_is_not_believed(server):
    reply = RemoteVisitor(server.url).fetch("/robots.txt", headers={"X-Forwarded-Proto": "https"})
    assert f"{server.url}/sitemap.xml" in reply.text


@pytest.fixture
def behind_nginx(once, program, site):
    """A visitor to the site over HTTPS, and the same site's two other ways in."""
    http, https, folder = free_port(), free_port(), site.folder
    url = f"https://localhost:{https}"
    server = site.start(1, **documented_settings() | site.environment | {"UPCARD_URL": url})
    certify = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    certify += " -subj /CN=localhost -addext subjectAltName=DNS:localhost"
    subprocess.run(
        [program("openssl"), *certify.split()],
        cwd=folder,
        check=True,
        capture_output=True,
    )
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
    while nginx.poll() is None:
        with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", https)):
            break
        time.sleep(0.05)
    visitor = RemoteVisitor(url)
    visitor.client.verify = str(folder / "fullchain.pem")
    visitor.client.headers["Origin"] = url
    yield visitor, f"http://localhost:{http}", server.url
    nginx.kill()
    nginx.wait()


def test_https_behind_nginx(behind_nginx):
    visitor, plain, direct = behind_nginx
    play(sign_up(visitor).open(), 3)
    assert "preload" in visitor.response.headers["Strict-Transport-Security"]
    assert signed_in_as(visitor) == "Ada"
    assert all(cookie.secure for cookie in visitor.client.cookies)

    claim = {"X-Forwarded-Proto": "https"}
    assert visitor.fetch(f"{plain}/guide/", headers=claim).url == f"{visitor.url}/guide/"
    health = visitor.fetch(f"{direct}/healthz")
    assert (health.status_code, health.history) == (200, [])

    slashless = LONGEST_ADDRESS.replace("/?", "?")
    assert visitor.fetch(slashless, headers={"Referer": visitor.url + LONGEST_ADDRESS}).ok
    assert "at most 64 KB" in visitor.fetch("/play/", {"move": "a" * 70_000}).text


def test_back_up_and_restore_while_running(program, site):
    kind = "PostgreSQL" if site.on_postgres else "SQLite"
    program("pg_dump" if site.on_postgres else "sqlite3")
    url = site.start().url
    players = [RemoteVisitor(url).open(), sign_up(RemoteVisitor(url)).open()]
    for _ in range(2):
        saved = [(turn(play(each, 4)), each.balance) for each in players]
        follow(f"Back up {kind}", site)
    for player in players:
        play(player, 4)
    follow(f"Restore {kind}", site)
    assert [(turn(each.open()), each.balance) for each in players] == saved
    for player in players:
        play(player, 4)
    assert signed_in_as(players[1]) == "Ada"
