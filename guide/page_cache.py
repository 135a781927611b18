"""Finished pages, kept compressed, so that a second reader costs no rendering at all."""

import gzip
from collections.abc import Callable, Hashable
from hashlib import sha256
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cachedmethod
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.middleware.gzip import re_accepts_gzip

MOST_PAGES = 160


class Page(NamedTuple):
    plain: bytes
    zipped: bytes
    etag: str

    @classmethod
    def of(cls, html: str) -> "Page":
        plain = html.encode()
        return cls(plain, gzip.compress(plain, mtime=0), f'W/"{sha256(plain).hexdigest()[:16]}"')

    def response(self, request: HttpRequest) -> HttpResponse:
        # Which page a reader gets depends on their game, so the browser must ask every time.
        headers = {
            "Cache-Control": "private, no-cache",
            "ETag": self.etag,
            "Vary": "Accept-Encoding, HX-Request",
        }
        if self.etag in request.META.get("HTTP_IF_NONE_MATCH", ""):
            return HttpResponseNotModified(headers=headers)
        if re_accepts_gzip.search(request.META.get("HTTP_ACCEPT_ENCODING", "")):
            return HttpResponse(self.zipped, headers=headers | {"Content-Encoding": "gzip"})
        return HttpResponse(self.plain, headers=headers)


class PageCache:
    """Holds the pages most recently asked for."""

    def __init__(self, size: int = MOST_PAGES) -> None:
        self._pages: LRUCache[Hashable, Page] = LRUCache(size)
        self._lock = Lock()

    @cachedmethod(lambda self: self._pages, lambda self, key, render: key, lambda self: self._lock)
    def page(self, key: Hashable, render: Callable[[], str]) -> Page:
        return Page.of(render())
