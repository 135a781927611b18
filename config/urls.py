from django.urls import include, path

from config import health

urlpatterns = [
    path("", include("game.table.urls")),
    path("", include("game.tools.urls")),
    path("", include("game.coach.urls")),
    path("", include("game.history.urls")),
    path("", include("game.sync.urls")),
    path("", include("guide.urls")),
    path("healthz", health.healthz),
]
