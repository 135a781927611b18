"""/challenge/: one's own challenges, and a code to type. /challenge/new/: make one."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from game.accounts import limits
from game.accounts.once import once
from game.advice.solution_cache import solution_for
from game.challenges import joining, making, names
from game.challenges.codes import read_code
from game.challenges.making import LENGTHS, Terms
from game.challenges.models import Attempt, Hands
from game.challenges.queries import challenge_by_code
from game.challenges.views.page import unknown
from game.display.vocabulary import POINTS
from game.engine.errors import GameError
from game.forms import Form, Typed, read_choice
from game.responses import Request, private, see_other, sent, with_form
from game.saves.storage import open_saves, read_saves, rules_asked

MOST_LISTED = 12
USUAL = Terms()


class ChallengeForm(Form):
    together = Typed(read_choice, "answer to “together”", ("no", "yes", "host"))
    rounds = Typed(read_choice, "number of rounds", (USUAL.length, *LENGTHS))
    kind = Typed(read_choice, "kind of hands", (USUAL.hands, *Hands))
    name = Typed(names.read_name)


@private
@require_safe
def index(request: Request) -> HttpResponse:
    if typed := request.GET.get("code", "").strip():
        found = challenge_by_code(read_code(typed))
        return redirect(found.path) if found else unknown(request, typed)
    mine = Attempt.objects.filter(
        player=read_saves(request).player_id, challenge__day=None, removed=False
    )
    attempts = mine.select_related("challenge").order_by("-joined_at")[:MOST_LISTED]
    context = {"title": "Challenge your friends", "attempts": attempts}
    return render(request, "challenges/index.html", context)


@once
@private
@with_form
def new(request: Request) -> HttpResponse:
    saves = read_saves(request)
    rules = saves.rules
    try:
        rules = rules_asked(request, saves)
        if request.method != "POST":
            return _page(request, rules=rules)
        form = ChallengeForm.read(request.POST)
        limits.take(limits.on_challenges(request))
    except GameError as error:
        return _page(request, 400, rules=rules, error=str(error))
    except limits.TooManyError as refusal:
        response = _page(request, 429, rules=rules, error=refusal.message)
        response["Retry-After"] = refusal.wait
        return response
    solution_for(rules, request)  # Charged to this visitor, if the rules are new.
    terms = Terms(rules, form.rounds, form.kind, together=form.together != "no")
    shoes = terms.shuffle()
    with open_saves(request) as saves:
        made = making.make(terms, shoes, saves.player(), form.name, hosts=form.together == "host")
    return see_other(made.path)


def _page(request: Request, status: int = 200, **context: Any) -> HttpResponse:
    context |= {
        "typed": {"rounds": str(USUAL.length), "kind": USUAL.hands} | sent(request).dict(),
        "lengths": list(map(str, LENGTHS)),
        "kinds": Hands.choices,
        "longest_name": names.LONGEST,
        "most_together": joining.MOST_TOGETHER,
        "words": POINTS,
    }
    return render(request, "challenges/new.html", context, status=status)
