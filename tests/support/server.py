"""The real `upcard` command, on loopback."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

from django.db import connection

ROOT = Path(__file__).parent.parent.parent


def database_url():
    """The test database, so that a test and its server see the same rows."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()


class Server:
    def __init__(self, workers=2, port=0, **environment):
        arguments = ["--bind", f"127.0.0.1:{port}", "--workers", str(workers)]
        self.process = subprocess.Popen(
            [sys.executable, "-c", "from config.command import main; main()", *arguments],
            cwd=ROOT,
            env=os.environ | environment,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        greeting = self.process.stdout.readline()
        address = re.search(r"http://127\.0\.0\.1:(\d+)", greeting)
        assert address, f"the server did not start: {greeting!r}"
        self.url, self.port = address[0], int(address[1])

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
