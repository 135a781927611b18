"""A new key, the account's name in the session and the guest's things: all in one transaction."""

from typing import Any, cast
from urllib.parse import urlencode

from allauth.account.utils import get_next_redirect_url
from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from game.accounts import adapter
from game.accounts.models import User
from game.accounts.sessions import PLAYER_KEY, SAVES_KEY, SessionStore, count_sessions
from game.coach import player_data as coach
from game.engine.rules import read_rules
from game.friends import player_data as friends
from game.friends.tables import player_data as tables
from game.records import models, writing
from game.records.models import Player
from game.responses import address, private, see_other, sent, with_form
from game.saves import play
from game.saves.saved_game import SavedGame
from game.saves.saves import Saves
from game.saves.storage import open_account_saves, open_saves, read_saves, tell

GUESTS_RULES = "guests_rules"


class Adapter(adapter.Adapter):
    def login(self, request: HttpRequest, user: User) -> None:
        with cast(SessionStore, request.session).locked():
            # Deleted while its password was being checked, it must not take the guest with it.
            if not User.objects.select_for_update(no_key=True).filter(pk=user.pk).exists():
                messages.error(request, "That account has just been deleted.")
                raise ImmediateHttpResponse(redirect("account_login"))
            super().login(request, user)

    def post_login(self, request: HttpRequest, user: User, **kwargs: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **kwargs)
        if read_saves(request).waiting:
            response = redirect("accounts:choose")
        else:
            greeting = "Your account is ready, {}." if kwargs["signup"] else "Welcome back, {}."
            messages.success(request, greeting.format(user.username))
        if rules := request.session.pop(GUESTS_RULES, None):
            onward = urlencode({"next": response["Location"]})
            return redirect(address("accounts:rules", query=f"{rules}&{onward}"))
        return response


def bring_guest_in(request: HttpRequest, user: User, **signal: Any) -> None:
    """Taken out of the locked session, a guest's things can be brought in only once."""
    session = cast(SessionStore, request.session)
    is_new = not Player.objects.filter(user=user).exists()
    with session.locked(), open_account_saves(user.pk) as account:
        guest = Saves(session.pop(SAVES_KEY, None), session.pop(PLAYER_KEY, None))
        if guest.chosen_rules and is_new:
            account.choose(guest.rules)
        elif guest.chosen_rules not in (None, account.rules):
            session[GUESTS_RULES] = guest.rules.address
        merge(guest, account)
        tables.sign_in(account.player())
    tell(request, account.notices + guest.notices)


def leave_tables(user: User | None, **signal: Any) -> None:
    """At a sign-out, unless another device can still play the seat."""
    player = Player.objects.filter(user=user).first() if user else None
    if user and player and count_sessions(user) <= 1:
        with transaction.atomic():
            tables.sign_out(player.pk)


@private
@login_required
@with_form
def offer_rules(request: HttpRequest) -> HttpResponse:
    """The account has kept its own rules. Those chosen as a guest are there for the taking."""
    onward = get_next_redirect_url(request) or address("table:play")
    rules = read_rules(sent(request))
    if request.method == "POST":
        with open_saves(request) as saves:
            play.choose_rules(saves, rules)
    own = read_saves(request).rules
    if rules == own:
        return see_other(onward)
    return render(request, "account/rules.html", {"own": own, "rules": rules, "onward": onward})


def merge(guest: Saves, account: Saves) -> None:
    if guest.player_id is not None:
        _move_history(guest.player_id, account.player())
    for saved in guest.games:
        _bring(saved, account, on_the_table=saved.game.type is guest.active)
    if guest.data["preferences"] and not account.data["preferences"]:
        account.preferences = guest.preferences
    if guest.chosen_rules or account.chosen_rules:
        play.follow_rules(account)
    if guest.data["set_aside"]:
        account.data["set_aside"] += guest.data["set_aside"]
        account.changed = True


def _move_history(guest_id: int, account_id: int) -> None:
    models.Game.objects.filter(player_id=guest_id).update(player_id=account_id)
    for record in models.Record.objects.filter(player_id=guest_id):
        record.player_id = account_id
        writing.add_to_record(record)
    coach.merge(guest_id, account_id)
    friends.merge(guest_id, account_id)
    models.Player.objects.filter(pk=guest_id).delete()


def _bring(saved: SavedGame, account: Saves, *, on_the_table: bool) -> None:
    own = account.game(saved.game.type)
    if own is None:
        account.put(saved)
    elif own.game.under_way and saved.game.under_way:
        account.waiting = [*account.waiting, saved]
    elif not own.game.under_way and (saved.game.played or _only_one_with_a_phrase(saved, own)):
        play.give_up(account, own, saved.game)
        account.put(saved)
        _keep_company(account, saved, own)
    else:
        play.give_up(account, saved, own.game)
        if not own.game.played:
            _keep_company(account, own, saved)
        return
    # A table that was only looked at must not hide the hand waiting from another device.
    if on_the_table and (saved.game.played or account.game(account.active) is None):
        account.active = saved.game.type


def _keep_company(account: Saves, kept: SavedGame, gone: SavedGame) -> None:
    """A table that was set up and not yet played at is a choice too."""
    if kept.game.seating.alone and not (gone.game.seating.alone or kept.game.in_play):
        play.advance(account, kept, kept.game.sit(gone.game.seating))


def _only_one_with_a_phrase(saved: SavedGame, own: SavedGame) -> bool:
    return bool(saved.game.phrases_to_come) and not (own.game.phrases_to_come or own.game.played)
