"""How a page that is described wholly by its address answers in JSON."""

from django.http import HttpRequest, JsonResponse

from game.engine.errors import GameError
from game.engine.notation import plain


def wants_json(request: HttpRequest) -> bool:
    return plain(request.GET.get("format", "")).lower() == "json"


def json_refusal(error: GameError) -> JsonResponse:
    return JsonResponse({"error": str(error)}, status=400)
