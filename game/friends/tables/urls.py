from django.urls import path, re_path

from game.friends.tables.views import manage, new, news, results, table

_CODE = r"^table/(?P<code>[-\w]{1,64})/"

app_name = "tables"
urlpatterns = [
    path("table/new/", new.new, name="new"),
    path("table/alone/", new.alone, name="alone"),
    re_path(rf"{_CODE}\Z", table.table, name="table"),
    re_path(rf"{_CODE}news/\Z", news.poll, name="news"),
    re_path(rf"{_CODE}here/\Z", news.here, name="here"),
    re_path(rf"{_CODE}again/\Z", table.again, name="again"),
    re_path(rf"{_CODE}screen/\Z", news.screen, name="screen"),
    re_path(rf"{_CODE}manage/\Z", manage.manage, name="manage"),
    re_path(rf"{_CODE}results/\Z", results.results, name="results"),
]
