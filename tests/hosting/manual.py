"""docs/hosting.md, so that what it says is what is tried."""

import os
import re
import subprocess
import sys

from tests.support.server import ROOT

PAGE = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")


def block(after, places=None):
    """The first block of code after these words, with the test's places for the real ones."""
    code = re.search(r"```\w*\n(.*?)```", PAGE[PAGE.index(after) :], re.DOTALL)[1]
    for real, ours in (places or {}).items():
        code = code.replace(real, str(ours))
    return code


def documented_settings(after="In `/etc/upcard.env`"):
    """As systemd reads them. It takes what is in single quotes as it stands, as a shell does."""
    lines = [re.fullmatch(r"(\w+)='([^']*)'", line) for line in block(after).splitlines()]
    return dict(line.groups() for line in lines)


def follow(after, site):
    """Run a block of commands on this site, as the user that the tests run as."""
    backups, settings = site.folder / "backups", site.folder / "upcard.env"
    backups.mkdir(exist_ok=True)
    settings.write_text("".join(f"{name}='{value}'\n" for name, value in site.environment.items()))
    places = {
        "runuser -u upcard -- ": "",
        "/var/backups/upcard": backups,
        "/var/lib/upcard": site.environment["UPCARD_DATA"],
        "/etc/upcard.env": settings,
        "upcard-manage": f"set -a && . {settings} && {sys.executable} {ROOT}/manage.py",
    }
    script = block(after, places)
    assert not re.search(r"(?<![\w/.-])/(etc|opt|var/lib|var/backups)/upcard", script)
    subprocess.run(["sh", "-ec", script], check=True, timeout=120, env={"PATH": os.environ["PATH"]})
