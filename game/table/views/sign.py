"""/rules/sign/: what a table's sign was taken to say, with each rule there to be changed."""

from fractions import Fraction
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.advice.typed_ramp import LEAST_DEALT, MOST_DEALT
from game.display.rulebook import rule_lines
from game.engine import shorthand
from game.engine.errors import RuleError
from game.engine.rules import Rules, named_set, read_rules
from game.engine.sign import Reading, read_sign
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
    }
    if not shorthand.tidied(typed):
        return render(request, "table/sign.html", context)
    try:
        reading = None if named_set(typed) else read_sign(typed)
        context |= _shown(read_rules({"rules": typed}), reading)
    except RuleError as error:
        return render(request, "table/sign.html", context | {"error": str(error)}, status=400)
    if reading and "shuffle" in reading.said and then.startswith(address("tools:bankroll")):
        path, _, query = then.partition("?")
        context["planned"] = dealt = _for_the_planner(reading.dealt)
        then = f"{path}?{urlencode(dict(parse_qsl(query)) | {'dealt': dealt}, safe=',')}"
    onward = address("table:choose_rules", query=urlencode({"then": then}, safe="/"))
    context["action"] = address("table:rules") if game_type else onward
    return render(request, "table/sign.html", context)


def _shown(rules: Rules, reading: Reading | None) -> dict[str, Any]:
    lines, phrases = rule_lines(rules), reading.phrases if reading else {}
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


def _for_the_planner(share: Fraction | None) -> str:
    """A counter's figures turn on the depth, so the planner gets the percentage unrounded."""
    dealt = 100 * (share or 0)
    return f"{float(dealt):.3g}" if LEAST_DEALT <= dealt <= MOST_DEALT else ""
