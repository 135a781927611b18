"""The yardstick: a minimal view that reads and writes a database session, and renders 4 KB."""

from django.http import HttpResponse
from django.template import engines
from django.urls import path

from config import urls

ROWS = "".join(f'<li id="row-{n}">Row {n * 7919} of a plain page.</li>\n' for n in range(82))
PAGE = engines["django"].from_string("<h1>Visit {{ visits }}</h1>\n<ul>" + ROWS + "</ul>")


def baseline(request):
    # One read and one write, like Django's own store. Outside the block ours would read twice.
    with request.session.locked():
        request.session["visits"] = visits = request.session.get("visits", 0) + 1
    return HttpResponse(PAGE.render({"visits": visits}, request))


urlpatterns = [path("baseline/", baseline), *urls.urlpatterns]
