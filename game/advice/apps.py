from django.apps import AppConfig

from game.advice import heap


class AdviceConfig(AppConfig):
    name = "game.advice"

    def ready(self) -> None:
        heap.share_one()
