from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.core.signals import request_started


class AccountPagesConfig(AppConfig):
    name, label = "game.accounts.pages", "account_pages"

    def ready(self) -> None:
        from game.accounts.pages import purging, signing_in

        user_logged_in.connect(signing_in.bring_guest_in)
        user_logged_out.connect(signing_in.leave_tables)
        request_started.connect(purging.start_in_background)
