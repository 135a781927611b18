from django.urls import path

from game.tools import hand, strategy

urlpatterns = [
    path("strategy/", strategy.strategy),
    path("hand/", hand.hand),
]
