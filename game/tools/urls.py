from django.urls import path

from game.tools import hand, replay, strategy

urlpatterns = [
    path("strategy/", strategy.strategy),
    path("hand/", hand.hand),
    path("replay/", replay.replay),
]
