"""A challenge's link, as text and as a QR code."""

from functools import lru_cache
from typing import NamedTuple

import segno
from django.http import HttpRequest
from django.utils.safestring import SafeString

from game.challenges.codes import grouped
from game.challenges.models import Challenge
from game.display.addresses import origin


class Invitation(NamedTuple):
    link: str
    code: str
    host: str

    @property
    def qr(self) -> SafeString:
        return _qr(self.link)


def invitation(request: HttpRequest, challenge: Challenge) -> Invitation:
    site = origin(request)
    return Invitation(site + challenge.path, grouped(str(challenge.code)), site.partition("://")[2])


@lru_cache(maxsize=64)
def _qr(link: str) -> SafeString:
    return SafeString(segno.make_qr(link).svg_inline(omitsize=True, light="#fff", border=3))
