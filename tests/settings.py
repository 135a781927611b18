"""The real settings, with a data folder of their own."""

import atexit
import os
import shutil
import tempfile

from django.contrib.auth.hashers import Argon2PasswordHasher

os.environ["UPCARD_DATA"] = _folder = tempfile.mkdtemp(prefix="upcard-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["UPCARD_PURGE_SECONDS"] = "0"

from config.settings import *  # noqa: E402, F403

# A file, not memory, so that a real server can share the test database.
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):  # noqa: F405
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}  # noqa: F405


class QuickHasher(Argon2PasswordHasher):
    """Argon2 at its least cost. A real server started by a test uses the real cost."""

    time_cost, memory_cost, parallelism = 1, 8, 1


PASSWORD_HASHERS = [f"{__name__}.QuickHasher"]
