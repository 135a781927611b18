from threading import Lock
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.http import HttpRequest

from game.accounts import limits
from game.accounts.models import User

_hashing = Lock()


class LimitedBackend(ModelBackend):
    """Every password that a visitor types is checked here, whatever the page."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        if request is None or username is None:
            return super().authenticate(request, username, password)
        # Counted as wrong until it proves right, or tries sent together would all get through.
        counted = limits.on_passwords(request, username)
        limits.take(counted)
        known = User.objects.known_as(username)
        user = super().authenticate(request, known.username if known else username, password)
        if user:
            limits.give_back(counted)
        return user


class Hasher(Argon2PasswordHasher):
    """Argon2id as OWASP advises, 19 MB at a time. Django's own takes 100 MB in every thread."""

    memory_cost, time_cost, parallelism = 19 * 1024, 2, 1

    def encode(self, password: str, salt: str) -> str:
        with _hashing:
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with _hashing:
            return super().verify(password, encoded)
