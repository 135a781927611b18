from django.urls import path, re_path

from game.coach import count_drill, practice, review

_GAME = r"^review/(?P<game_id>[0-9a-f]{32})/"
_DECISION = _GAME + r"(?P<number>[0-9]{1,9})/(?P<step>[0-9]{1,2})/"

urlpatterns = [
    path("review/", review.review),
    re_path(f"{_GAME}$", review.review),
    re_path(f"{_DECISION}$", review.try_again),
    re_path(f"{_DECISION}why/$", review.why),
    path("practice/", practice.practice),
    path("practice/chart/", practice.chart),
    path("practice/count/", count_drill.count_drill),
]
