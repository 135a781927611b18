from django.urls import path, re_path

from game.coach.review import views

_GAME = r"^review/(?P<game_id>[0-9a-f]{32})/"
_DECISION = _GAME + r"(?P<number>[0-9]{1,9})/(?P<step>[0-9]{1,2})/"

app_name = "review"
urlpatterns = [
    path("review/", views.review, name="review"),
    re_path(f"{_GAME}$", views.review, name="review"),
    re_path(f"{_DECISION}$", views.try_again, name="try_again"),
    re_path(f"{_DECISION}why/$", views.why, name="why"),
]
