"""/fair/: a shoe’s order from its secret and phrase, as people paste them."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.engine.errors import GameError, ShoeError, quoted
from game.engine.notation import plain
from game.engine.rules import CHOICES, RELATIVES, STANDARD, Rules, read_rules
from game.engine.shoe import LONGEST_PHRASE, Shoe, check_phrase, check_secret, fingerprint
from game.forms import Form, Typed
from game.records.pages.proof import prove
from game.responses import wants_json

EXAMPLE = prove(Rules(decks=1), fingerprint("an example"), "seven seas")


@require_safe
def fair(request: HttpRequest) -> HttpResponse:
    """It touches no game or record, and starts no session."""
    params = request.GET
    try:
        rules = read_rules(params)
        filled_in = any(params.get(name, "").strip() for name in FairForm.base_fields)
        if not (filled_in or wants_json(request)):
            return _fair_page(request, {})
        form = FairForm.read(params)
    except GameError as error:
        if wants_json(request):
            raise
        return _fair_page(request, {"error": error}, 400)
    shoe, noted = Shoe.shuffle(rules, form.secret, form.phrase), form.fingerprint
    matches = shoe.fingerprint.startswith(noted)
    if wants_json(request):
        answer = {"fingerprint": shoe.fingerprint, "cards": shoe.order}
        return JsonResponse(answer | ({"matches": noted == shoe.fingerprint} if noted else {}))
    proof = prove(rules, form.secret, form.phrase)
    return _fair_page(request, {"proof": proof, "noted": len(noted), "matches": matches})


def _read_phrase(typed: str) -> str:
    """It is hashed just as it was typed: a space more is another shoe."""
    check_phrase(typed)
    return typed


def _read_secret(typed: str) -> str:
    secret = hex_digits(typed)
    try:
        check_secret(secret)
    except ShoeError as error:
        if not secret:
            raise ShoeError(f"The secret is missing. {error}") from None
        stray = secret.lstrip("0123456789abcdef")[:1]
        fault = f"holds {quoted(stray)}" if stray else f"has {len(secret):,}"
        raise ShoeError(f"{error} This one {fault}.") from None
    return secret


def hex_digits(typed: str) -> str:
    """Hex digits as they come from a paste: in groups, in capitals or in quotes."""
    return "".join(plain(typed).lower().split()).strip("\"'“”‘’`.,")


class FairForm(Form):
    secret = Typed(_read_secret)
    phrase = Typed(_read_phrase)
    fingerprint = Typed(hex_digits)


def _as_typed(params: QueryDict, *names: str) -> Rules:
    """By as many of the last of these fields as can be read."""
    try:
        return read_rules({name: params.get(name, "") for name in names})
    except GameError:
        return _as_typed(params, *names[1:])


def _fair_page(request: HttpRequest, answer: dict[str, Any], status: int = 200) -> HttpResponse:
    context = {
        "typed": request.GET,
        "decks": _as_typed(request.GET, "rules", "decks").decks,
        "deck": _as_typed(request.GET, "rules").deck,
        "other_decks": [each for each in RELATIVES.values() if each.deck != STANDARD.deck],
        "deck_choices": CHOICES["decks"].values(),
        "digits": len(EXAMPLE.secret),
        "longest_phrase": LONGEST_PHRASE,
        "example": EXAMPLE,
    }
    return render(request, "records/fair.html", context | answer, status=status)
