from django.urls import path, re_path

from game.history import downloads, fair, views

urlpatterns = [
    path("fair/", fair.fair, name="fair"),
    path("records/", views.records, name="records"),
    path("records/export.json", downloads.everything, name="export"),
    path("records/rounds.csv", downloads.rounds, name="rounds-csv"),
    re_path(r"^records/games/(?P<game_id>[0-9a-f]{32})/\Z", views.game, name="past-game"),
    path("records/shoes/", views.shoes, name="shoes"),
    re_path(r"^records/shoes/(?P<fingerprint>[0-9a-f]{64})/\Z", views.shoe, name="past-shoe"),
]
