"""/table/<code>/manage/: the maker allows hints or not, removes a player, or closes it."""

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render

from game.engine.friends_table import dealing
from game.forms import says_yes
from game.friends.tables import joining, keeping
from game.friends.tables.models import Table
from game.friends.tables.views.page import by_code
from game.responses import Request, see_other, with_form
from game.saves.storage import open_saves, read_saves


@by_code
@with_form
def manage(request: Request, table: Table) -> HttpResponse:
    if not table.is_made_by(read_saves(request).player_id):
        return redirect(table.path)
    if request.method == "POST":
        with open_saves(request):
            done = _change(table.locked(), request.POST)
        if done:
            messages.success(request, done)
        return see_other(table.path if table.alone else request.path)
    others = [each for each in table.everyone if each.name and each.player_id != table.maker_id]
    context = {"table": table, "others": [(each, table.state.seat(each.key)) for each in others]}
    return render(request, "tables/manage.html", context)


def _change(table: Table, form: QueryDict) -> str:
    if "close" in form:
        keeping.leave_to_next(table, dealing.close(table.state))
    elif "hints" in form:
        table.hints = says_yes(form.get("hints", ""))
        keeping.announce(table)
    for friend in table.everyone:
        if friend.key == form.get("remove") and friend.player_id != table.maker_id:
            joining.remove(table, friend)
            return "That player is removed, and cannot join again."
    return ""
