"""The yardstick: a minimal view that reads and writes a database session, and renders 4 KB."""

from django.http import HttpResponse
from django.template import engines
from django.urls import path

from config import urls

ROWS = "".join(f'<li id="row-{n}">Row {n * 7919} of a plain page.</li>\n' for n in range(82))
PAGE = engines["django"].from_string("<h1>Visit {{ visits }}</h1>\n<ul>" + ROWS + "</ul>")


def baseline(request):
    request.session["visits"] = visits = request.session.get("visits", 0) + 1
    return HttpResponse(PAGE.render({"visits": visits}, request))


def leanest(request):
    """Our store reads a second time before an ordinary save. In a locked block it does not."""
    with request.session.locked():
        return baseline(request)


urlpatterns = [path("baseline/", baseline), path("leanest/", leanest), *urls.urlpatterns]
