from django.urls import path, re_path

from game.records.pages import fair, reset, views

app_name = "records"
urlpatterns = [
    path("fair/", fair.fair, name="fair"),
    path("records/", views.records, name="records"),
    path("records/export.json", views.download_export, name="export"),
    path("records/rounds.csv", views.download_rounds, name="rounds_csv"),
    re_path(r"^records/games/(?P<game_id>[0-9a-f]{32})/\Z", views.game, name="game"),
    path("records/reset/", reset.reset, name="reset"),
    path("records/wipe/", reset.wipe, name="wipe"),
    path("records/shoes/", views.shoes, name="shoes"),
    re_path(r"^records/shoes/(?P<fingerprint>[0-9a-f]{64})/\Z", views.shoe, name="shoe"),
]
