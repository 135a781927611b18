from threading import Lock

from django.contrib.auth.hashers import Argon2PasswordHasher

_hashing = Lock()


class Hasher(Argon2PasswordHasher):
    """Argon2id as OWASP advises, 19 MB at a time. Django's own takes 100 MB in every thread."""

    memory_cost, time_cost, parallelism = 19 * 1024, 2, 1

    def encode(self, password: str, salt: str) -> str:
        with _hashing:
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with _hashing:
            return super().verify(password, encoded)
