"""/table/<code>/results/: the standings, one's own mistakes, and the shoes that can be checked."""

from typing import NamedTuple

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from game.advice.solution_cache import solution_for
from game.coach.verdict import Verdict
from game.display.addresses import fair_address
from game.display.vocabulary import CHIPS
from game.engine.cards import Card
from game.engine.friends_table.tournament import standings
from game.engine.shoe import fingerprint
from game.friends.news import NO_NEWS
from game.friends.tables import history, keeping, standing
from game.friends.tables.ending import ending
from game.friends.tables.history import Made, Play
from game.friends.tables.models import Table
from game.friends.tables.views.page import by_code
from game.responses import Request
from game.saves.storage import read_saves

CARDS_TO_COMPARE = 8


class Mistake(NamedTuple):
    number: int
    cards: tuple[Card, ...]
    up: tuple[Card]
    facing: str
    verdict: Verdict


class PastShoe(NamedTuple):
    """It was first dealt in the round `number`, which began with these `cards`."""

    number: int
    cards: list[Card]
    fingerprint: str
    href: str


@by_code
@require_safe
def results(request: Request, table: Table) -> HttpResponse:
    if request.htmx:  # The page asks now and then whether the others have gone on.
        return (
            render(request, "tables/_rematch.html", {"table": table})
            if table.rematch_id
            else HttpResponse(status=NO_NEWS)
        )
    table = keeping.current(request, table)
    if not (me := table.key_of(read_saves(request).player_id)):
        return redirect(table.path)
    state = table.state
    solution_for(state.rules, request)
    plays = history.plays(table)
    # Nobody sees another's verdicts in play.
    told = [
        plays.get(seat.key) if state.over or seat.key == me else None
        for _, seat in standings(state)
    ]
    own = (
        made for made in history.moves_made(table.pk, state.rules, state.played) if made.key == me
    )
    context = {
        "table": table,
        "rules": state.rules,
        "over": state.over,
        "played": state.played,
        "latest": history.LATEST,
        "ending": ending(table, me) if state.finished else None,
        "rows": list(zip(standing.board(table, me), told, strict=True)),
        "play": plays.get(me, Play()),
        "mistakes": [_mistake(made) for made in own if not made.position.grade(made.move).right],
        "shoes": _shoes(table),
    }
    return render(request, "tables/results.html", context)


def _mistake(made: Made) -> Mistake:
    position, move = made.position, made.move
    verdict = position.judge(move, CHIPS, position.why(CHIPS, move))
    return Mistake(
        made.number, position.state.hand.cards, (position.state.up,), position.name, verdict
    )


def _shoes(table: Table) -> list[PastShoe]:
    secrets = {fingerprint(secret): secret for secret in table.retired_secrets(history.LATEST)}
    return [
        PastShoe(
            row.number,
            row.cards.split()[:CARDS_TO_COMPARE],
            row.shoe,
            fair_address(table.rule_set, secrets[row.shoe]),
        )
        for row in table.rounds.filter(shoe__in=secrets, place=0).order_by("-number")
    ]
