"""A PostgreSQL of the tests' own, which they may stop."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

PROGRAMS = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda at: float(at.parent.name))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for_port(port, process):
    while process.poll() is None:
        with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.05)
    raise AssertionError(f"{process.args[0]} did not start")


class Postgres:
    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="upcard-postgres-"))
        self.port, self._names = free_port(), count()
        # It refuses to run as root.
        self._user = "postgres" if os.getuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run("initdb", "--auth=trust", "--username=postgres", "-E", "UTF8", "--no-sync", "db")
        self.start()
        self._client("createuser", "upcard")

    @property
    def log(self):
        return (self.folder / "log").read_text()

    @property
    def pid(self):
        return int((self.folder / "db" / "postmaster.pid").read_text().split()[0])

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "-D", "db", "--log", "log", "--options", options)

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "--wait", "-D", "db", "--mode", mode)

    def new_database(self):
        """As in the manual, its owner is no superuser."""
        name = f"site{next(self._names)}"
        self._client("createdb", "--owner", "upcard", name)
        return f"postgres://upcard@127.0.0.1:{self.port}/{name}"

    @contextmanager
    def bouncer(self, program, mode):
        """PgBouncer in front, as it comes but for its mode. Gives the port."""
        port, config = free_port(), self.folder / "pgbouncer.ini"
        config.write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port} user=upcard\n[pgbouncer]\n"
            f"listen_addr=127.0.0.1\nlisten_port={port}\nunix_socket_dir=\nauth_type=any\n"
            f"pool_mode={mode}\nserver_round_robin=1\n"
        )
        with subprocess.Popen([program, "--quiet", config], user=self._user) as process:
            try:
                wait_for_port(port, process)
                yield port
            finally:
                process.kill()

    def remove(self):
        self.stop("immediate")
        shutil.rmtree(self.folder)

    def _client(self, program, *arguments):
        self._run(program, "-h", "127.0.0.1", "-p", str(self.port), "-U", "postgres", *arguments)

    def _run(self, program, *arguments):
        subprocess.run(
            [PROGRAMS[-1] / program, *arguments],
            cwd=self.folder,
            user=self._user,
            check=True,
            stdout=subprocess.DEVNULL,
            timeout=120,
        )
