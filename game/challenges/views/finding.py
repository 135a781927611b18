"""Find a challenge by the code in its address, or say that there is none."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render

from game.challenges.codes import LENGTH, read_code
from game.challenges.queries import challenge_by_code
from game.responses import Request, private, refreshed, wants_json

UNKNOWN = "There is no challenge with that code. One that nobody has played for 90 days is deleted."
NO_CODE = f"That is not a code. One has {LENGTH} letters and digits, such as 7K2M 9XQ4 B8TD."


def by_code(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The view gets the challenge in place of its code. Its pages are kept from crawlers."""

    @private
    @wraps(view)
    def answer(request: Request, code: str, **parts: str) -> HttpResponse:
        challenge = challenge_by_code(read_code(code))
        response = view(request, challenge, **parts) if challenge else unknown(request)
        response["X-Robots-Tag"] = "noindex"
        return response

    return answer


def unknown(request: Request, typed: str = "") -> HttpResponse:
    if wants_json(request):
        return JsonResponse({"error": UNKNOWN}, status=404)
    if request.htmx:  # The page was left open while its challenge was deleted.
        return refreshed(404)
    error = NO_CODE if typed and not read_code(typed) else UNKNOWN
    context = {"title": "No such challenge", "noindex": True, "error": error, "typed": typed}
    return render(request, "challenges/index.html", context, status=404)
