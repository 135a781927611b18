from django.urls import include, path

from config import health, refusals

handler400 = refusals.bad_request
handler500 = refusals.server_error

urlpatterns = [
    path("", include("game.table.urls")),
    path("", include("game.tools.urls")),
    path("", include("game.coach.urls")),
    path("", include("game.history.urls")),
    path("", include("game.sync.urls")),
    path("", include("guide.urls")),
    path("healthz", health.healthz),
]
