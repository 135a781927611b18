"""The real settings, with a data folder of their own."""

import atexit
import os
import shutil
import tempfile

os.environ["UPCARD_DATA"] = _folder = tempfile.mkdtemp(prefix="upcard-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

from config.settings import *  # noqa: E402, F403

# A file, not memory, so that a real server can share the test database.
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):  # noqa: F405
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}  # noqa: F405
