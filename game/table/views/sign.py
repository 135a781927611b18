"""/rules/sign/: what a table's sign was taken to say, with each rule there to be changed."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.display.rulebook import rule_lines
from game.engine import shorthand
from game.engine.errors import RuleError
from game.engine.rules import named_set, read_rules
from game.engine.sign import read_sign
from game.responses import Request, address, private
from game.table.actions import read_game_type


@private
@require_safe
def sign(request: Request) -> HttpResponse:
    """Its rules go on to the page that was left, `then`, or to the table of one `game`."""
    typed, game_type = request.GET.get("sign", ""), read_game_type(request.GET)
    then = request.GET.get("then") or address("tools:strategy")
    context: dict[str, Any] = {
        "typed": typed,
        "kept": {"game": game_type.value} if game_type else {"then": then},
        "for_a_game": game_type is not None,
        "action": address("table:rules")
        if game_type
        else address("table:choose_rules", query=urlencode({"then": then}, safe="/")),
    }
    try:
        context |= _reading(typed) if shorthand.tidied(typed) else {}
    except RuleError as error:
        return render(request, "table/sign.html", context | {"error": str(error)}, status=400)
    return render(request, "table/sign.html", context)


def _reading(typed: str) -> dict[str, Any]:
    reading = None if named_set(typed) else read_sign(typed)
    rules, phrases = read_rules({"rules": typed}), reading.phrases if reading else {}
    lines = rule_lines(rules)
    return {
        "rules": rules,
        "understood": [
            line._replace(explanation=f"From {phrases[line.key]}.")
            for line in lines
            if line.key in phrases and line.options
        ],
        "assumed": [line for line in lines if line.key not in phrases and line.options],
        "notes": reading.notes if reading else [],
    }
