"""Keep what is worked out from a solution, without keeping the solution."""

from collections.abc import Callable
from threading import Lock
from typing import Any, TypeVar, cast

from cachetools import LRUCache, cached
from cachetools.keys import hashkey

_Work = TypeVar("_Work", bound=Callable[..., Any])


def kept_by_rules(most: int) -> Callable[[_Work], _Work]:
    """In place of `lru_cache`, whose keys would hold up to 2 MB each. The solution comes first."""

    def key(solution: Any, *rest: Any, **named: Any) -> Any:
        return hashkey(solution.rules, *rest, **named)

    def keep(work: _Work) -> _Work:
        return cast(_Work, cached(LRUCache(most), key=key, lock=Lock())(work))

    return keep
