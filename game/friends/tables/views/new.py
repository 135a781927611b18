"""/table/new/: make one. /table/alone/: a tournament against computers, in one tap."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from game.accounts import limits
from game.accounts.once import once
from game.advice.solution_cache import solution_for
from game.engine.boxes import MOST_BOXES
from game.engine.rules import Rules
from game.forms import Form, Typed, read_choice
from game.friends import names
from game.friends.answers import REFUSALS, refused
from game.friends.tables import joining, making
from game.friends.tables.making import LENGTHS, Terms
from game.friends.tables.models import Table
from game.responses import Request, private, see_other, sent, with_form
from game.saves.storage import open_saves, read_saves, rules_asked

OPEN = "open"
RIVALS = 4


class TableForm(Form):
    rounds = Typed(read_choice, "number of rounds", (OPEN, *LENGTHS))
    computers = Typed(read_choice, "number of computer players", range(MOST_BOXES))
    hints = Typed(read_choice, "answer to “hints”", ("yes", "no"))
    name = Typed(names.read_name)


@once
@private
@with_form
def new(request: Request) -> HttpResponse:
    saves = read_saves(request)
    rules = saves.rules
    try:
        rules = rules_asked(request, saves)
        if request.method != "POST":
            return _page(request, rules)
        form = TableForm.read(request.POST)
        length = 0 if form.rounds == OPEN else form.rounds
        return _make(
            request,
            Terms(rules, length, form.computers, form.hints == "yes"),
            joining.fit_for_the_felt(form.name),
        )
    except REFUSALS as refusal:
        return refused(refusal, lambda error: _page(request, rules, error))


@once
@private
@require_POST
def alone(request: Request) -> HttpResponse:
    """Like the two games, one that is under way waits."""
    saves = read_saves(request)
    terms = Terms(saves.rules, LENGTHS[0], RIVALS, alone=True)
    theirs = Table.objects.filter(
        friends__player=saves.player_id, alone=True, closed=False, finished=False
    )
    waiting = theirs.order_by("pk").last() if saves.player_id else None
    if waiting and (waiting.state.number or waiting.rule_set == terms.rules):
        return see_other(waiting.path)
    try:
        return _make(request, terms, "You")
    except limits.TooManyError as refusal:
        return refused(refusal, lambda error: _page(request, saves.rules, error))


def _make(request: Request, terms: Terms, name: str) -> HttpResponse:
    limits.take(limits.on_rooms(request))
    solution_for(terms.rules, request)  # Charged to this visitor, if the rules are new.
    with open_saves(request) as saves:
        return see_other(making.make(terms, saves.player(), name).path)


def _page(request: Request, rules: Rules, error: str = "") -> HttpResponse:
    usual = {"rounds": OPEN, "computers": "0", "hints": "yes"}
    typed = (
        usual | {"name": joining.last_name(read_saves(request).player_id)} | sent(request).dict()
    )
    context = {
        "rules": rules,
        "error": error,
        "typed": typed,
        "longest_name": names.LONGEST,
        "unfolded": "rules" in request.GET or any(typed[name] != usual[name] for name in usual),
        "lengths": list(map(str, LENGTHS)),
        "numbers": list(map(str, range(MOST_BOXES))),
    }
    return render(request, "tables/new.html", context)
