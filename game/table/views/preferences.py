"""/play/preferences/: the switches beside the table."""

from dataclasses import replace
from typing import Any

from django.http import HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from game.engine.errors import GameError, quoted
from game.responses import Request, private
from game.saves import play
from game.saves.preferences import SWITCHES, Counting, Pace
from game.saves.storage import open_saves
from game.table import actions, page
from game.table.remark import Remark

_VALUES: dict[str, dict[str, Any]] = {
    **{name: {"on": True, "off": False} for name in SWITCHES},
    "verdicts": {"on": (True, True), "off": (False, False), "mistakes": (False, True)},
    "counting": {mode.value: mode for mode in Counting},
    "pace": {pace.value: pace for pace in Pace},
}


@private
@require_POST
def save(request: Request) -> HttpResponse:
    remark = None
    with open_saves(request) as saves:
        saved = actions.named_game(saves, request.POST)
        try:
            changes = _changes(request.POST)
        except GameError as refusal:
            remark = Remark(str(refusal))
        else:
            saves.preferences = replace(saves.preferences, **changes)
            if saved and saves.preferences.hints:
                play.note_hint(saves, saved)
    return page.reply(request, saves, saved, remark=remark, switched=True)


def _changes(form: QueryDict) -> dict[str, Any]:
    changes = {}
    for name, values in _VALUES.items():
        if (word := form.get(name)) is None:
            continue
        if word not in values:
            raise GameError(f"The setting {name} is {' or '.join(values)}, not {quoted(word)}.")
        changes[name] = values[word]
    if "verdicts" in changes:
        changes["verdicts"], changes["corrections"] = changes["verdicts"]
    return changes
