from django.apps import AppConfig
from django.core.signals import request_started
from django.db import connection

from config import database


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        if connection.vendor == "postgresql":
            request_started.connect(database.drop_if_hung_up)
