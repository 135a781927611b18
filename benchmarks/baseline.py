"""The yardstick: a minimal view that reads and writes a database session, and renders 4 KB.

Its session is Django's own, so that no change to our store can move it.
"""

from copy import copy

from django.contrib.sessions.backends import db
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpResponse
from django.template import engines
from django.urls import path

from config import urls
from game.accounts.models import Session

ROWS = "".join(f'<li id="row-{n}">Row {n * 7919} of a plain page.</li>\n' for n in range(82))
PAGE = engines["django"].from_string("<h1>Visit {{ visits }}</h1>\n<ul>" + ROWS + "</ul>")


class StockStore(db.SessionStore):
    model = Session


def count_visit(request):
    request.session["visits"] = visits = request.session.get("visits", 0) + 1
    return HttpResponse(PAGE.render({"visits": visits}, request))


with_stock_session = SessionMiddleware(count_visit)
with_stock_session.SessionStore = StockStore


def baseline(request):
    return with_stock_session(copy(request))


urlpatterns = [path("baseline/", baseline), path("old/", count_visit), *urls.urlpatterns]
