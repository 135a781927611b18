"""A room's link, as text and as a QR code."""

from functools import lru_cache
from typing import NamedTuple

import segno
from django.http import HttpRequest
from django.utils.safestring import SafeString

from game.display.addresses import origin
from game.friends.codes import grouped
from game.friends.rooms import Room


class Invitation(NamedTuple):
    link: str
    code: str
    host: str

    @property
    def qr(self) -> SafeString:
        return _qr(self.link)


def invitation(request: HttpRequest, room: Room) -> Invitation:
    site = origin(request)
    return Invitation(site + room.path, grouped(str(room.code)), site.partition("://")[2])


@lru_cache(maxsize=64)
def _qr(link: str) -> SafeString:
    return SafeString(segno.make_qr(link).svg_inline(omitsize=True, light="#fff", border=3))
