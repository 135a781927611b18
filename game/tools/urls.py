from django.urls import path

from game.tools.views import bankroll, hand, indices, replay, strategy

app_name = "tools"
urlpatterns = [
    path("strategy/", strategy.strategy, name="strategy"),
    path("strategy/card/", strategy.card, name="pocket_card"),
    path("hand/", hand.hand, name="hand"),
    path("replay/", replay.step_through, name="replay"),
    path("indices/", indices.indices, name="indices"),
    path("bankroll/", bankroll.bankroll, name="bankroll"),
]
