from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from game.accounts.models import Session


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Session.objects.exists()
    except Error:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
