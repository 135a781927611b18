"""/play/: show the table, and take a move."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRedirect

from game.engine.errors import GameError
from game.seat.storage import seated
from game.table import actions, page

TABLE = "/play/"


@never_cache
@vary_on_headers("HX-Request")
@require_http_methods(["GET", "HEAD", "POST"])
def table(request: HttpRequest) -> HttpResponse:
    return _move(request) if request.method == "POST" else _show(request)


def _show(request: HttpRequest) -> HttpResponse:
    with seated(request) as seat:
        seat.active = actions.read_kind(request.GET) or seat.active
        saved = seat.game_or_new(seat.active)
    return page.whole_page(request, seat, saved)


def _move(request: HttpRequest) -> HttpResponse:
    before, notice = None, ""
    with seated(request) as seat:
        saved = seat.game(actions.read_kind(request.POST) or seat.active)
        if saved is None or not actions.is_current(saved, request.POST):
            notice = actions.STALE
        else:
            seat.active = saved.game.kind
            try:
                before, saved = saved.game, actions.act(seat, saved, request.POST)
            except GameError as refusal:
                notice = str(refusal)
    if saved and page.is_htmx(request):
        return page.changed_parts(request, seat, saved, before, notice)
    return back_to_table(request, notice)


def back_to_table(request: HttpRequest, notice: str = "") -> HttpResponse:
    if notice:
        messages.warning(request, notice)
    if page.is_htmx(request):
        return HttpResponseClientRedirect(TABLE)
    return HttpResponseRedirect(TABLE, status=303)
