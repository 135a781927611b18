"""The real `upcard` command, on loopback."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

from django.db import connection

ROOT = Path(__file__).parent.parent.parent

# They take seconds to work out, so servers hand them on. Figures of other code are never used.
FIGURES = ROOT / ".pytest_cache" / "figures"

# Most of a start is solving ahead of need. Left out, each thing is solved when first asked for.
COLD = "from config import startup; startup.warm = lambda: None"

# For a server with a secret key of its own, which the shared server would keep out.
ANY_KEY = f"{COLD}; startup.database._claim_key = lambda: True"


def database_url():
    """The test database, so that a test and its server see the same rows."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()


def command(*arguments, without=None, first=""):
    """`upcard` from this checkout, perhaps `without` a package, or with some Python run `first`."""
    hide = f"import sys; sys.modules[{without!r}] = None" if without else ""
    script = f"{hide}\n{first}\nfrom config.command import main; main()"
    return [sys.executable, "-c", script, *arguments]


class Server:
    def __init__(self, workers=2, port=0, *, log=None, without=None, first=COLD, **environment):
        environment = os.environ | environment
        figures = Path(environment["UPCARD_DATA"]) / FIGURES.name
        if not figures.exists():
            _hand_on(FIGURES, figures)
        arguments = "--bind", f"127.0.0.1:{port}", "--workers", str(workers)
        self.process = subprocess.Popen(
            command(*arguments, without=without, first=first),
            cwd=ROOT,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
            start_new_session=True,
        )
        greeting = self.process.stdout.readline()
        address = re.search(r"http://127\.0\.0\.1:(\d+)", greeting)
        assert address, f"the server did not start: {greeting!r}"
        self.url, self.port = address[0], int(address[1])
        _hand_on(figures, FIGURES)

    @property
    def workers(self):
        """Their process ids."""
        return children(self.process.pid)

    def kill(self):
        """kill -9 the whole server."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()


def children(pid):
    """Linux only."""
    threads = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(each) for thread in threads for each in thread.read_text().split()]


def _hand_on(source, target):
    for file in source.glob("*.djcache"):
        target.mkdir(parents=True, exist_ok=True)
        draft = target / f"{file.stem}.{os.getpid()}"
        Path(shutil.copy(file, draft)).replace(target / file.name)
