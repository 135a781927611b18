"""The operator's pages: find an account, and delete it. No game or session can be seen here."""

from typing import Any

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect

from game.accounts.models import User, folded
from game.accounts.pages.delete import delete_account
from game.records.models import Game, Round


class OperatorSite(admin.AdminSite):
    """Its pages that take a password are the site's own, and so under the same limits."""

    site_header = site_title = "Upcard admin"
    enable_nav_sidebar = False

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("admin:accounts_user_changelist")

    def login(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return secure_admin_login(self.index)(request)

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_logout")

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_change_password")


site = OperatorSite()


@admin.register(User, site=site)
class AccountAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    fields = list_display = ("username", "email", "date_joined", "last_login", "is_staff")
    search_fields = ("folded_name", "email")
    ordering = ("-pk",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        # Django would filter by any field named in the address, the password's hash included.
        return False

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        # Django checks the field named in the address only if the name is not empty.
        return super().get_object(request, object_id, from_field or None)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        return super().get_search_results(request, queryset, folded(search_term[:254]))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Counts only. Django would name every row, and a session's name is its key."""
        counts = {
            "accounts": len(objs),
            "games": Game.objects.filter(player__user__in=objs).count(),
            "rounds": Round.objects.filter(game__player__user__in=objs).count(),
        }
        return [user.username for user in objs], counts, set(), []

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        """Nothing is logged, as the log would keep the name."""

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_account(obj.pk)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            delete_account(user.pk)
