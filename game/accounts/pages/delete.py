"""/accounts/delete/: an account goes, with all that belonged to it."""

from typing import cast

from allauth.account.adapter import get_adapter
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.views.decorators.debug import sensitive_post_parameters

from game.accounts import once
from game.accounts.forms import ConfirmWithPasswordForm
from game.accounts.models import User
from game.accounts.sessions import end_sessions
from game.records.pages.reset import delete_player, erased, rounds_in_all
from game.responses import private, with_form


@once.once
@private
@login_required
@with_form
@sensitive_post_parameters()
def delete(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = ConfirmWithPasswordForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        context = {"form": form, "rounds": rounds_in_all(request)}
        # Left unrendered, so that a limit on wrong passwords can be found and answered with 429.
        return TemplateResponse(request, "account/delete.html", context)
    delete_account(user.pk)
    get_adapter().logout(request)
    return erased(request, "Your account is deleted, with all that belonged to it.")


def delete_account(account_id: int) -> None:
    with transaction.atomic():
        # Sessions first, as in a move. Then again, for any that signed in while this waited.
        end_sessions(account_id)
        account = User.objects.select_for_update(no_key=True).filter(pk=account_id).first()
        end_sessions(account_id)
        if account:
            delete_player(user=account)
            account.delete()
            once.forget_expired()
