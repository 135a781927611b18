import os
import shutil
import sys

import pytest

from tests.hosting.postgres import PROGRAMS, Postgres
from tests.hosting.site import Site
from tests.support.browser import skip_outside_ci

collect_ignore_glob = [] if sys.platform == "linux" else ["test_*.py"]

ON_POSTGRES = os.environ.get("DATABASE_URL", "").startswith("postgres")


@pytest.fixture(scope="session")
def program():
    """The path of a program. Without it the test is skipped, except in CI."""

    def find(name):
        folders = [os.environ["PATH"], "/usr/sbin", *map(str, PROGRAMS)]
        path = shutil.which(name, path=os.pathsep.join(folders))
        if path is None:
            skip_outside_ci(f"{name} is not installed")
        return path

    return find


@pytest.fixture(scope="session")
def postgres(program):
    if not ON_POSTGRES:
        pytest.skip("runs with the tests on PostgreSQL: .ci/with-postgres make test-all")
    program("initdb")
    cluster = Postgres()
    yield cluster
    cluster.remove()


@pytest.fixture
def site(request, tmp_path):
    """On the kind of database that the tests are running on."""
    url = request.getfixturevalue("postgres").new_database() if ON_POSTGRES else ""
    site = Site(tmp_path, url)
    yield site
    site.stop()


@pytest.fixture
def once():
    """For a slow test that the kind of database cannot affect."""
    if ON_POSTGRES:
        pytest.skip("runs with the tests on SQLite")
