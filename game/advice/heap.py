"""Keep a busy worker under 200 MB, where the C library is glibc."""

import ctypes
import platform

_M_ARENA_MAX = -8
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one() -> None:
    """Each thread would have a heap of its own, and each would keep what a solve had needed."""
    if _glibc:
        _glibc.mallopt(_M_ARENA_MAX, 1)


def trim() -> None:
    """Give back the holes that a solve has left."""
    if _glibc:
        _glibc.malloc_trim(0)
