"""The site as `upcard` serves it, on a scratch database that is dropped afterwards."""

import os
from contextlib import contextmanager

import django
from django.conf import settings
from django.db import connections

from config import startup


@contextmanager
def staged():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    startup.name_static_edition()
    django.setup()
    settings.ROOT_URLCONF = "benchmarks.baseline"
    database = connections["default"]
    name = database.settings_dict["NAME"]
    database.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
    try:
        startup.prepare()
        yield database
    finally:
        connections["default"] = database
        database.creation.destroy_test_db(name, verbosity=0)


@contextmanager
def copy_of(database, suffix):
    database.close()
    database.creation.clone_test_db(suffix, verbosity=0, autoclobber=True)
    copy = type(database)(database.creation.get_test_db_clone_settings(suffix), "default")
    try:
        yield copy
    finally:
        copy.close()
        connections["default"] = database
        database.creation.destroy_test_db(verbosity=0, suffix=suffix)
