"""The visitor's own time zone, which a script leaves in a cookie. Without it, times are UTC."""

from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.dateformat import format as written_date
from django.utils.html import format_html
from django.utils.safestring import SafeString

from game.responses import View

_zones = cache(available_timezones)


def named(name: str | None) -> ZoneInfo:
    return ZoneInfo(name if name and name in _zones() else "UTC")


def told(request: HttpRequest) -> str | None:
    name = request.COOKIES.get("zone")
    return name if name and name in _zones() else None


def zone_middleware(view: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(told(request)):
            return view(request)

    return middleware


def moment(at: datetime) -> SafeString:
    text = written_date(timezone.localtime(at), "j M Y, H:i")
    label = " UTC" if timezone.get_current_timezone_name() == "UTC" else ""
    return format_html('<time datetime="{}">{}{}</time>', f"{at:%Y-%m-%dT%H:%M:%SZ}", text, label)
