"""/healthz: whether a move could be saved just now."""

from django.db import Error, transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from config.refusals import RETRY_SECONDS
from game.accounts.models import Session
from game.responses import View, address


def middleware(view: View) -> View:
    """Before all else: a platform's probe comes over plain HTTP, to an IP address."""

    def answer(request: HttpRequest) -> HttpResponse:
        probe = request.path == address("healthz") and request.method in ("GET", "HEAD")
        return healthz(request) if probe else view(request)

    return answer


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        _write_and_take_back()
    except Error:
        retry = {"Retry-After": str(RETRY_SECONDS)}
        return HttpResponse("The database cannot save.\n", "text/plain", 503, headers=retry)
    return HttpResponse("ok\n", "text/plain")


@transaction.atomic
def _write_and_take_back() -> None:
    """It commits, since a database on a full disk still reads, and only a commit finds out."""
    probe = Session.objects.create(pk="healthz", expire_date=timezone.now())
    probe.save()
    probe.delete()
