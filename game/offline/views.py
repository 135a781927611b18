"""The manifest, the service worker, and the one page that it keeps."""

from hashlib import sha256

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from game.advice.pocket_card import pocket_card
from game.advice.solution_cache import solution_for
from game.engine.errors import RuleError
from game.engine.rules import STANDARD, Rules, read_rules
from game.responses import address

FELT = "#0b2f23"
ICON_SIZES = (192, 512)
PAGE_FILES = ("css/base.css", "css/offline/page.css", "img/cards.svg", "img/nap.svg")


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    try:
        return HttpResponse(_drawn(read_rules(request.GET), request))
    except RuleError as error:
        return HttpResponse(render_to_string("400.html", {"cause": str(error)}), status=400)


@require_safe
@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """Its text changes with the page or its files, and a browser then replaces all that it kept."""
    files = [static(name) for name in PAGE_FILES]
    edition = sha256(f"{files} {_drawn(STANDARD, request)}".encode()).hexdigest()[:12]
    script = render_to_string("offline/worker.js", {"edition": edition, "files": files})
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@require_safe
@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"img/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    described = {
        "name": "Upcard",
        "description": "Learn and play blackjack, for play points only.",
        "start_url": address("table:home"),
        "display": "standalone",
        "background_color": FELT,
        "theme_color": FELT,
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


def _drawn(rules: Rules, request: HttpRequest) -> str:
    """Without the request, so that nothing personal can get into it."""
    card = pocket_card(solution_for(rules, request))
    return render_to_string("offline/page.html", {"title": "No connection", "card": card})
