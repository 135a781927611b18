"""A table's poll, the host's sign of life, and the view for a big screen."""

import re
from datetime import UTC

from django.http import HttpResponse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from game import sql
from game.accounts.signed_out import way_back_in
from game.friends.news import NO_NEWS, is_quiet
from game.friends.tables import keeping
from game.friends.tables.felt import Moment
from game.friends.tables.models import Table
from game.friends.tables.views import page
from game.friends.tables.views.page import by_code
from game.responses import Request, private, see_other
from game.saves.preferences import Preferences
from game.saves.storage import read_saves

# A page further behind than so many pieces of news has slept, and is shown the table as it is.
LIVE = 9

_GLANCE = "SELECT version, due, active_at FROM tables_table WHERE code = %s"
_SEEN = re.compile(r"((\d{1,9})\.(\d{1,3})\.\w+)-(\d{1,10})[01]", re.ASCII)


@way_back_in  # Or the middleware would read the session.
@private
@require_safe
def poll(request: Request, code: str) -> HttpResponse:
    """With no news and nothing due it reads one row, takes no lock, and opens no session."""
    for version, due, active_at in sql.read(_GLANCE, code, lock=False):
        quiet = is_quiet(active_at if active_at.tzinfo else active_at.replace(tzinfo=UTC))
        if request.GET.get("seen", "").endswith(f"-{version}{quiet:d}") and not keeping.is_due(due):
            return HttpResponse(status=NO_NEWS)
    return _news(request, code=code)


@by_code
@require_safe
def here(request: Request, table: Table) -> HttpResponse:
    """Until the first deal, the host's page says that they are there."""
    keeping.current(request, table, read_saves(request).player_id)
    return HttpResponse(status=NO_NEWS)


@by_code
@require_safe
def screen(request: Request, table: Table) -> HttpResponse:
    """What a passer-by may see. It follows a tournament to its rematch."""
    if table.rematch:
        return see_other(table.latest.page("screen"))
    return page.whole_page(request, keeping.current(request, table), None, Preferences())


@by_code
def _news(request: Request, table: Table) -> HttpResponse:
    if not request.htmx:
        return see_other(table.path)
    table, friend, preferences = keeping.current(request, table), None, Preferences()
    if "screen" not in request.GET:
        saves = read_saves(request)
        friend, preferences = table.admitted(saves.player_id), saves.preferences
        if friend is None:
            return HttpResponseClientRefresh()
    elif table.rematch:
        return HttpResponseClientRedirect(table.latest.page("screen"))
    seen = _SEEN.fullmatch(request.GET.get("seen", ""))
    if seen and seen[1] == page.phase(table, friend):
        return page.others_news(table, friend)
    live = seen and table.version - int(seen[4]) <= LIVE
    since = Moment(int(seen[2]), int(seen[3])) if seen and live else None
    return page.changes(request, table, friend, preferences, since)
