from typing import Any

from django.contrib.auth.management.commands import changepassword

from game.accounts.models import User


class Command(changepassword.Command):
    help = "Set an account's password, and sign it out everywhere. The name may be in any case."

    def handle(self, *args: Any, **options: Any) -> str | None:
        if user := User.objects.named(options["username"] or ""):
            options["username"] = user.username
        return super().handle(*args, **options)
