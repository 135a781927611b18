from importlib import import_module

from django.apps import AppConfig


class FeltConfig(AppConfig):
    name = "game.felt"

    def ready(self) -> None:
        import_module("game.felt.tags")
