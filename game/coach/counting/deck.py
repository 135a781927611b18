"""/practice/count/deck/: count down a deck as its cards flash by."""

from random import Random

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.coach.counting import runs
from game.coach.pages import coach_page
from game.display.graph import Series, graph
from game.engine.cards import Card, hi_lo
from game.engine.shoe import shuffled
from game.forms import Typed, read_choice, read_number
from game.responses import address, see_other, with_form
from game.saves.storage import open_saves, read_saves

DRILL = "deck"
PACES = (60, 45, 30, 25, 20, 15)  # Seconds for the deck.
AT_ONCE = {1: "One at a time", 2: "In pairs"}


class DeckForm(runs.RunForm):
    pace = Typed(read_choice, "pace", PACES)
    at_once = Typed(read_choice, "grouping", AT_ONCE)


class AnswerForm(DeckForm):
    seed = Typed(read_number, "seed")
    count = Typed(read_number, "count")


@coach_page
@with_form
def deck(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _answer(request, **vars(AnswerForm.read(request.POST)))
    form = DeckForm.read(request.GET)
    seed, at_once = form.seed, form.at_once
    if seed is None:
        return runs.with_a_seed(request)
    saves, (shown, held_back) = read_saves(request), cut_deck(seed)
    run = runs.run_of(saves.player_id, DRILL, seed)
    context = {
        "title": "Count down a deck",
        "drill": DRILL,
        "seed": seed,
        "pace": form.pace,
        "paces": PACES,
        "at_once": at_once,
        "groupings": AT_ONCE.items(),
        "flashes": [shown[start : start + at_once] for start in range(0, len(shown), at_once)],
        "run": run,
        "held_back": held_back if run else (),
        "count": hi_lo(shown) if run else None,
        "keys": saves.preferences.keys,
        "record": _record(saves.player_id),
    }
    return render(request, "counting/deck.html", context)


def cut_deck(seed: int) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """A whole deck would always count to 0, so its last few cards are held back."""
    cards, held = shuffled(1, str(seed)), Random(seed).choice((4, 6, 8))
    return cards[:-held], cards[-held:]


def _answer(request: HttpRequest, seed: int, pace: int, at_once: int, count: int) -> HttpResponse:
    """Only a script can flash the cards, and so vouch for the pace."""
    marks = {"count": count == hi_lo(cut_deck(seed)[0])}
    with open_saves(request) as saves:
        runs.mark(
            saves.player(),
            DRILL,
            seed,
            marks,
            of=1,
            seconds=pace if "timed" in request.POST else None,
            setting={"said": count},
        )
    return see_other(address("counting:deck", query=f"pace={pace}&at_once={at_once}&seed={seed}"))


def _record(player_id: int | None) -> runs.Record:
    done = runs.ended(player_id, DRILL)
    paces = [(n, run.seconds) for n, run in enumerate(done, start=1) if run.right and run.seconds]
    line = Series("Seconds", paces[-runs.MOST_DRAWN :])
    drawn = graph("Decks counted right", [line], x_label="Runs") if paces[1:] else None
    right = f"{sum(run.right for run in done)} right"
    best = f"{min(seconds for _, seconds in paces)} seconds" if paces else right
    return runs.Record(len(done), best, drawn)
