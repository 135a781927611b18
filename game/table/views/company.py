"""/play/company/: the player's hands, the computers beside them, and the side bets."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.shortcuts import render

from game.engine.boxes import COMPUTER, MOST_BOXES
from game.engine.errors import GameError
from game.engine.game_types import GameType
from game.engine.rules import Rules
from game.engine.seating import MOST_OWN, Seat, Seating
from game.engine.side_bets import Side
from game.forms import Form, Typed, read_choice, read_number, says_yes
from game.responses import Request, private, with_form
from game.saves import play
from game.saves.preferences import PACES
from game.saves.saved_game import SavedGame
from game.saves.saves import Saves
from game.saves.storage import open_saves
from game.solver.side_bets import SIDE_BETS
from game.table import page

HANDS = {n: str(n) for n in range(1, MOST_OWN + 1)}
COMPUTERS = {n: str(n) for n in range(MOST_BOXES)}
SEATS = {Seat.FIRST: "First", Seat.MIDDLE: "In the middle", Seat.LAST: "Last (third base)"}


class Choice(NamedTuple):
    """One of a few, each with its value and its label."""

    name: str
    legend: str
    options: list[tuple[str, str]]
    chosen: str


class SideSwitch(NamedTuple):
    """`cost` is the share of each bet that it loses on average."""

    side: Side
    cost: float
    on: bool


class CompanyForm(Form):
    hands = Typed(read_number, "number of hands")
    computers = Typed(read_number, "number of computer players")
    seat = Typed(read_choice, "seat", Seat)
    pace = Typed(read_choice, "pace", PACES)
    pairs = Typed(says_yes)
    poker = Typed(says_yes)


@private
@with_form
def company(request: Request) -> HttpResponse:
    error = ""
    with open_saves(request) as saves:
        saved = saves.game_or_new(GameType.CHIPS)
        typed = _as_set(saved.game.seating, saves)
        if request.method == "POST":
            typed = typed | dict.fromkeys(Side, "") | request.POST.dict()
            try:
                _sit(saves, saved, typed)
            except GameError as refusal:
                error = str(refusal)
            else:
                return page.back_to_table(request, None, saved)
    context = {
        "error": error,
        "in_play": saved.game.in_play is not None,
        "rules": saved.game.rules,
        "most": MOST_BOXES,
        "computers_bet": COMPUTER.bet,
        "numbers": [
            _choice("hands", "Your hands", HANDS, typed),
            _choice("computers", "Computer players", COMPUTERS, typed),
        ],
        "lists": [
            _choice("seat", "Where you sit", SEATS, typed),
            _choice("pace", "Pace", PACES, typed),
        ],
        "switches": _switches(saved.game.rules, typed),
    }
    return render(request, "table/company.html", context, status=400 if error else 200)


def _sit(saves: Saves, saved: SavedGame, typed: dict[str, str]) -> None:
    """Nothing here can cost the player anything, so a form from an earlier revision will do."""
    form = CompanyForm.read(typed)
    sides = tuple(side for side in Side if getattr(form, side))
    seating = Seating(form.hands, form.computers, form.seat, sides)
    if seating != saved.game.seating:
        play.advance(saves, saved, saved.game.sit(seating))
    if form.pace is not saves.preferences.pace:
        saves.preferences = replace(saves.preferences, pace=form.pace)
    saves.active = GameType.CHIPS
    saves.player()  # A session with no player lasts only a day.


def _as_set(seating: Seating, saves: Saves) -> dict[str, str]:
    return {
        "hands": str(seating.hands),
        "computers": str(seating.computers),
        "seat": seating.seat.value,
        "pace": saves.preferences.pace.value,
    } | {side.value: "on" for side in seating.sides}


def _choice(name: str, legend: str, labels: Mapping[Any, str], typed: dict[str, str]) -> Choice:
    return Choice(
        name, legend, [(str(value), label) for value, label in labels.items()], typed[name]
    )


def _switches(rules: Rules, typed: dict[str, str]) -> list[SideSwitch]:
    return [
        SideSwitch(side, -float(bet.expectation(rules.decks)), says_yes(typed.get(side, "")))
        for side, bet in SIDE_BETS.items()
        if rules.variant.side_bets
    ]
