"""Add this release's database to those kept: `python -m tests.releases.make`.

Run it once, just before the release. The files of a version that is out are never made again.
"""

import os
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

import django


def main():
    # The visitors only speak HTTP, but their module imports the models.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.releases import kept, story, visit
    from tests.support.server import ROOT

    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    with TemporaryDirectory() as made, TemporaryDirectory() as copy:
        with kept.site(made) as server:
            sessions = story.tell(server.url)
        kept.pack(Path(made), version)
        kept.unpack(version, Path(copy))
        with kept.site(copy) as server:
            seen = visit.visit(server.url, sessions)
    kept.write_notes(version, {"sessions": sessions, "seen": seen})
    print(f"Made tests/releases/{version}.sql.gz and {version}.json.gz.")


if __name__ == "__main__":
    main()
