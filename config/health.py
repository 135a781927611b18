from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from config.refusals import RETRY_SECONDS
from game.accounts.models import Session


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Session.objects.exists()
    except Error:
        retry = {"Retry-After": str(RETRY_SECONDS)}
        return HttpResponse("The database does not answer.\n", "text/plain", 503, headers=retry)
    return HttpResponse("ok\n", "text/plain")
