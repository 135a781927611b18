"""Which link in the header a page comes under."""

from django.http import HttpRequest

# By route, or else by the route's namespace.
_SECTIONS = {
    "table": "play",
    "table:home": "",
    "challenges": "play",
    "guide": "guide",
    "tools:strategy": "strategy",
    "tools:pocket_card": "strategy",
    "tools:indices": "strategy",
    "practice": "practice",
    "course": "practice",
    "counting": "practice",
    "history": "records",
    "records:fair": "",
    "accounts:reset": "records",
    "accounts:wipe": "records",
}


def section(request: HttpRequest) -> str:
    """An error page may have no route, or no request at all."""
    route = request and request.resolver_match
    return _SECTIONS.get(route.view_name, _SECTIONS.get(route.namespace, "")) if route else ""
