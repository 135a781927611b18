"""/challenge/new/: make one."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from game.accounts import limits
from game.accounts.once import once
from game.advice.solution_cache import solution_for
from game.display.vocabulary import POINTS
from game.engine.errors import RuleError
from game.forms import Form, Typed, read_choice
from game.friends import joining, names
from game.friends.answers import REFUSALS, refused
from game.friends.challenges import making
from game.friends.challenges.making import LENGTHS, Terms
from game.friends.challenges.models import Hands
from game.responses import Request, private, see_other, sent, with_form
from game.saves.storage import open_saves, read_saves, rules_asked

USUAL = Terms()


class ChallengeForm(Form):
    together = Typed(read_choice, "answer to “together”", ("no", "yes", "host"))
    rounds = Typed(read_choice, "number of rounds", (USUAL.length, *LENGTHS))
    kind = Typed(read_choice, "kind of hands", (USUAL.hands, *Hands))
    name = Typed(names.read_name)


@once
@private
@with_form
def new(request: Request) -> HttpResponse:
    saves = read_saves(request)
    rules = saves.rules.or_blackjack
    try:
        asked = rules_asked(request, saves)
        rules = asked.or_blackjack
        if request.method != "POST":
            return _page(request, rules=rules, relative=asked if asked.is_relative else None)
        if asked.is_relative:
            raise RuleError(f"A challenge is always blackjack, and cannot be {asked.name}.")
        form = ChallengeForm.read(request.POST)
        limits.take(limits.on_rooms(request))
    except REFUSALS as refusal:
        return refused(refusal, lambda error: _page(request, rules=rules, error=error))
    solution_for(rules, request)  # Charged to this visitor, if the rules are new.
    terms = Terms(rules, form.rounds, form.kind, together=form.together != "no")
    shoes = terms.shuffle()
    with open_saves(request) as saves:
        made = making.make(terms, shoes, saves.player(), form.name, hosts=form.together == "host")
    return see_other(made.path)


def _page(request: Request, **context: Any) -> HttpResponse:
    context |= {
        "typed": {"rounds": str(USUAL.length), "kind": USUAL.hands} | sent(request).dict(),
        "lengths": list(map(str, LENGTHS)),
        "kinds": Hands.choices,
        "longest_name": names.LONGEST,
        "most_together": joining.MOST_TOGETHER,
        "words": POINTS,
    }
    return render(request, "challenges/new.html", context)
