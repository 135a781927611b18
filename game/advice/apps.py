import ctypes
import platform

from django.apps import AppConfig

_M_ARENA_MAX = -8


class AdviceConfig(AppConfig):
    name = "game.advice"

    def ready(self) -> None:
        # glibc gives each thread a heap of its own, and each would keep what a solve had needed.
        # One heap keeps a busy worker under 200 MB, and Python's threads take turns anyway.
        if platform.libc_ver()[0] == "glibc":
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
