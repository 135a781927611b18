"""What all the coach's pages have in common."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.vary import vary_on_headers

from game.engine.errors import GameError, quoted
from game.engine.notation import plain

View = Callable[..., HttpResponse]


def coach_page(view: View) -> View:
    """Never cached, and whatever the engine refuses is said on a page with status 400."""

    @never_cache
    @vary_on_headers("HX-Request")
    @wraps(view)
    def guarded(request: HttpRequest, **parts: str) -> HttpResponse:
        try:
            return view(request, **parts)
        except GameError as error:
            context = {"title": "That did not work", "error": str(error), "noindex": True}
            return render(request, "coach/refused.html", context, status=400)

    return guarded


def private(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    return render(request, f"coach/{template}.html", {"title": title, "noindex": True, **context})


def read_number(params: QueryDict, name: str) -> int | None:
    typed = plain(params.get(name, "")).replace("−", "-").replace(",", "")
    digits = typed[1:] if typed[:1] in "+-" else typed
    if typed and not (digits.isascii() and digits.isdigit() and len(digits) < 10):
        raise GameError(
            f"The {name} must be a whole number of up to 9 digits, not {quoted(typed)}."
        )
    return int(typed) if typed else None
