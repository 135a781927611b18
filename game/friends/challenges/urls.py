from django.urls import path, re_path

from game.friends.challenges.views import challenge, daily, manage, new, news

_DAY = r"^daily/(?P<day>[0-9]{4}-[0-9]{2}-[0-9]{2})/"
_CODE = r"^challenge/(?P<code>[-\w]{1,64})/"
_ROUND = r"(?P<number>[0-9]{1,2})/\Z"

app_name = "challenges"
urlpatterns = [
    path("daily/", daily.daily, name="daily"),
    re_path(rf"{_DAY}\Z", daily.daily, name="day"),
    re_path(_DAY + _ROUND, daily.one_round, name="day_round"),
    path("challenge/new/", new.new, name="new"),
    re_path(rf"{_CODE}\Z", challenge.challenge, name="challenge"),
    re_path(rf"{_CODE}news/\Z", news.poll, name="news"),
    re_path(rf"{_CODE}here/\Z", news.here, name="here"),
    re_path(_CODE + _ROUND, challenge.one_round, name="round"),
    re_path(rf"{_CODE}again/\Z", challenge.again, name="again"),
    re_path(rf"{_CODE}screen/\Z", news.screen, name="screen"),
    re_path(rf"{_CODE}manage/\Z", manage.manage, name="manage"),
    re_path(rf"{_CODE}results\.csv\Z", manage.results, name="results"),
]
