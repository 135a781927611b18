"""/fair/: a shoe’s order from its secret and phrase. It touches no game or record."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.engine.errors import GameError, ShoeError, quoted
from game.engine.notation import plain
from game.engine.rules import CHOICES, STANDARD, read_rules
from game.engine.shoe import LONGEST_PHRASE, Shoe, check_phrase, check_secret, fingerprint
from game.felt.replies import json_refusal, wants_json
from game.history.proof import prove

FIELDS = ("secret", "phrase", "fingerprint")
EXAMPLE = prove(Shoe.shuffle(1, fingerprint("an example"), "seven seas"))
DIGITS = len(EXAMPLE.secret)


@require_safe
def fair(request: HttpRequest) -> HttpResponse:
    params = request.GET
    try:
        decks = read_rules(params).decks
        if not wants_json(request) and not params.keys() & FIELDS:
            return _page(request, {})
        shoe = _read_shoe(decks, params)
    except GameError as error:
        return json_refusal(error) if wants_json(request) else _page(request, {"error": error}, 400)
    noted = _digits(params.get("fingerprint", ""))
    matches = shoe.fingerprint.startswith(noted)
    if wants_json(request):
        answer = {"fingerprint": shoe.fingerprint, "cards": shoe.order}
        return JsonResponse(answer | ({"matches": noted == shoe.fingerprint} if noted else {}))
    return _page(request, {"proof": prove(shoe), "noted": len(noted), "matches": matches})


def _page(request: HttpRequest, answer: dict[str, Any], status: int = 200) -> HttpResponse:
    context = {
        "title": "Check a shuffle",
        "description": "Work out a shoe’s order from its secret, and see that it was fixed "
        "before the first card was dealt.",
        "noindex": bool(request.GET),
        "typed": {name: request.GET.get(name, "") for name in FIELDS},
        "decks": _chosen_decks(request.GET),
        "deck_choices": CHOICES["decks"].values(),
        "digits": DIGITS,
        "longest_phrase": LONGEST_PHRASE,
        "example": EXAMPLE,
    }
    return render(request, "history/fair.html", context | answer, status=status)


def _read_shoe(decks: int, params: QueryDict) -> Shoe:
    secret = _read_secret(params.get("secret", ""))
    # The phrase is hashed just as it was typed: a space more is another shoe.
    phrase = params.get("phrase", "")
    check_phrase(phrase)
    return Shoe.shuffle(decks, secret, phrase)


def _read_secret(typed: str) -> str:
    secret = _digits(typed)
    try:
        check_secret(secret)
    except ShoeError as error:
        if not secret:
            raise ShoeError(f"The secret is missing. {error}") from None
        stray = secret.lstrip("0123456789abcdef")[:1]
        fault = f"holds {quoted(stray)}" if stray else f"has {len(secret):,}"
        raise ShoeError(f"{error} This one {fault}.") from None
    return secret


def _digits(typed: str) -> str:
    """Hex digits as they come from a paste: in groups, in capitals or in quotes."""
    return "".join(plain(typed).lower().split()).strip("\"'“”‘’`.,")


def _chosen_decks(params: QueryDict) -> int:
    try:
        return read_rules({name: params.get(name, "") for name in ("rules", "decks")}).decks
    except GameError:
        return STANDARD.decks
