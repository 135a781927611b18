from django.urls import path

from game.coach.counting import deck, indices, shoe, tray, warm_up

app_name = "counting"
urlpatterns = [
    path("practice/count/", warm_up.warm_up, name="drill"),
    path("practice/count/deck/", deck.deck, name="deck"),
    path("practice/count/tray/", tray.judge_tray, name="tray"),
    path("practice/count/indices/", indices.indices, name="indices"),
    path("practice/count/shoe/", shoe.shoe, name="shoe"),
]
