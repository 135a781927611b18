"""/practice/count/indices/: the index plays as flash cards."""

from typing import Any
from zlib import crc32

from django.http import HttpRequest, HttpResponse

from game.advice.reasons import facing
from game.advice.solution_cache import indices_for, solution_for
from game.coach import question
from game.coach.counting import index_cards, runs
from game.coach.elsewhere import elsewhere
from game.coach.models import CountRun
from game.coach.pages import coach_page, read_number, required_number, unlisted
from game.coach.verdict import Verdict
from game.display.pips import pips
from game.display.vocabulary import POINTS
from game.display.words import signed
from game.engine.rules import STANDARD
from game.responses import address, see_other, with_form
from game.saves.my_rules import rules_asked
from game.saves.storage import open_saves, read_saves

DRILL = "indices"


@coach_page
@with_form
def indices(request: HttpRequest) -> HttpResponse:
    posted, saves = request.method == "POST", read_saves(request)
    seed = required_number(request.POST, "seed") if posted else read_number(request.GET, "seed")
    if seed is None:
        return runs.with_a_seed(request)
    own = rules_asked(request, saves)
    rules = own if own.can_be_counted else STANDARD
    solution, solved = solution_for(rules, request), indices_for(rules, request)
    every, name = index_cards.plays(solution, solved), f"{seed} {crc32(rules.stored.encode())}"
    run = runs.run_of(saves.player_id, DRILL, name)
    done = [
        each for each in runs.ended(saves.player_id, DRILL) if each.setting["rules"] == rules.stored
    ]
    learned = index_cards.known(done) & every.keys()
    keys = run.setting["plays"] if run else index_cards.to_ask(every, learned)
    cards = index_cards.flash_cards(
        solution, solved, [every[key] for key in keys if key in every], seed
    )
    if posted:
        return _answer(
            request,
            cards,
            name,
            {"rules": rules.stored, "plays": keys},
            f"{rules.address}&seed={seed}",
        )
    results = [run.marks[card.key] for card in cards if run and card.key in run.marks]
    mine = CountRun.objects.filter(player=saves.player_id, drill=DRILL)
    return unlisted(
        request,
        "counting/indices.html",
        "Index plays",
        drill=DRILL,
        rules=rules,
        own=own,
        elsewhere=elsewhere(mine, rules, f"{request.path}?", "setting__rules"),
        words=POINTS,
        seed=seed,
        run=run,
        learned=len(learned),
        plays=len(every),
        pips=pips(results, len(cards)),
        record=runs.record(saves.player_id, DRILL),
        keys=saves.preferences.keys,
        **_shown(cards, results, verdict="verdict" in request.GET),
    )


def _shown(
    cards: list[index_cards.FlashCard], results: list[bool], *, verdict: bool
) -> dict[str, Any]:
    last = cards[len(results) - 1] if results else None
    if last and verdict and not results[-1]:
        said, asked = (
            Verdict(False, "Not at that count", last.rule),
            question.asked(last.state, POINTS),
        )
        return {"card": last, "asked": asked, "missed": True, "verdict": said, "spoken": said}
    if len(results) == len(cards):
        return {"spoken": f"That is the end. {sum(results)} of {len(results)} right."}
    card = cards[len(results)]
    asked = question.asked(card.state, POINTS)
    shown = {"card": card, "number": len(results), "asked": asked}
    spoken = f"True count {signed(card.true_count)}. {asked.spoken}"
    if last and results[-1]:  # It lies over the next hand, so it names its own.
        said = Verdict(True, "Right", last.rule).of(facing(last.state.decision))
        return shown | {"verdict": said, "spoken": f"Right. {spoken}"}
    return shown | {"spoken": spoken}


def _answer(
    request: HttpRequest,
    cards: list[index_cards.FlashCard],
    name: str,
    setting: dict[str, Any],
    query: str,
) -> HttpResponse:
    number = required_number(request.POST, "card")
    for card in cards[number : number + 1] if number >= 0 else ():
        move = question.read_answer(request.POST.get("move", ""), card.state)
        with open_saves(request) as saves:
            runs.mark(
                saves.player(),
                DRILL,
                name,
                {card.key: move is card.right},
                of=len(cards),
                setting=setting,
            )
    return see_other(address("counting:indices", query=f"{query}&verdict"))
