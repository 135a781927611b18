import unicodedata
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth import models as auth
from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import models


def folded(username: str) -> str:
    """The name without its case. SQLite can ignore case only in ASCII, so it is stored too."""
    # Pasting can bring invisible characters along. No name holds one.
    visible = "".join(each for each in username if unicodedata.category(each) != "Cf")
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold())


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_name=folded(username or ""))

    def named(self, username: str) -> "User | None":
        return self.filter(folded_name=folded(username)).first()

    def known_as(self, typed: str) -> "User | None":
        """By name, or else by a confirmed address, which no two accounts share."""
        addressed = self.filter(emailaddress__email=folded(typed), emailaddress__verified=True)
        return self.named(typed) or addressed.first()


class User(auth.AbstractUser):
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    folded_name = models.TextField(unique=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        verbose_name = "account"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = folded(self.username)
        super().save(*args, **kwargs)

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


class Session(AbstractBaseSession):
    """`account` and `player_id` repeat what the data says, so that rows can be found by them."""

    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    player_id = models.BigIntegerField(null=True, db_index=True)


class Tally(models.Model):
    """How often something limited has been tried. `key` is a keyed hash of what, and by whom."""

    key = models.CharField(primary_key=True, max_length=64)
    count = models.PositiveIntegerField(default=0)
    until = models.DateTimeField(db_index=True)


class Receipt(models.Model):
    """The answer to a form, for a minute. It is empty while the form is being acted on."""

    key = models.CharField(primary_key=True, max_length=64)
    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    answer = models.JSONField(default=dict)
    until = models.DateTimeField()


class Purge(models.Model):
    """One row: when the last purge ran by the clock, and the time that it went by."""

    ran_at = models.DateTimeField()
    up_to = models.DateTimeField()


class KeyInUse(models.Model):
    """One row: a mark of the secret key of the instances on PostgreSQL, and when one last ran."""

    mark = models.CharField(max_length=64)
    seen_at = models.DateTimeField()
