"""What crawlers and browsers ask of any site: a sitemap, robots.txt and favicon.ico."""

from functools import cache
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from guide.addresses import origin
from guide.chapters import CHAPTERS

PUBLIC_PAGES = (
    "/",
    "/play/",
    "/guide/",
    "/guide/learn/",
    *(chapter.path for chapter in CHAPTERS),
    "/guide/score-sheet/",
    "/strategy/",
    "/hand/",
    "/replay/",
    "/fair/",
    "/privacy/",
)

for_a_day = cache_control(public=True, max_age=24 * 60 * 60)


@require_safe
@for_a_day
def sitemap(request: HttpRequest) -> HttpResponse:
    text = render_to_string("guide/sitemap.xml", {"site": origin(request), "paths": PUBLIC_PAGES})
    return HttpResponse(text, content_type="application/xml; charset=utf-8")


@require_safe
@for_a_day
def robots(request: HttpRequest) -> HttpResponse:
    text = render_to_string("guide/robots.txt", {"site": origin(request)})
    return HttpResponse(text, content_type="text/plain; charset=utf-8")


@require_safe
@for_a_day
def favicon(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_icon(), content_type="image/x-icon")


@cache
def _icon() -> bytes:
    return (Path(settings.ASSETS) / "static" / "img" / "favicon.ico").read_bytes()
