from django.urls import path

from game.tools import replay

urlpatterns = [
    path("replay/", replay.replay),
]
