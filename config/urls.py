from django.urls import include, path

from config import health, refusals
from game.accounts.pages import admin

handler400 = refusals.bad_request
handler500 = refusals.server_error

urlpatterns = [
    path("", include("game.table.urls")),
    path("", include("game.friends.urls")),
    path("", include("game.friends.challenges.urls")),
    path("", include("game.friends.tables.urls")),
    path("", include("game.tools.urls")),
    path("", include("game.coach.review.urls")),
    path("", include("game.coach.practice.urls")),
    path("", include("game.coach.course.urls")),
    path("", include("game.coach.counting.urls")),
    path("", include("game.records.pages.urls")),
    path("", include("game.offline.urls")),
    path("", include("game.accounts.pages.urls")),
    path("", include("guide.urls")),
    path("accounts/", include("game.accounts.urls")),
    path("admin/", admin.site.urls),
    path("healthz", health.healthz, name="healthz"),
]
