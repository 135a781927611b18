"""/practice/count/indices/: index plays as flash cards, each at a count on either side of it."""

from collections.abc import Iterable
from random import Random
from typing import Any, NamedTuple
from zlib import crc32

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.advice.naming import facing
from game.advice.solution_cache import indices_for, solution_for
from game.advice.summary import index_in_words
from game.coach import question
from game.coach.counting import runs
from game.coach.drill_hand import deal
from game.coach.models import CountRun
from game.coach.pages import coach_page, elsewhere
from game.coach.syllabus import INSURANCE, cell_name, syllabus
from game.coach.verdict import Verdict
from game.display.pips import pips
from game.display.vocabulary import POINTS
from game.display.words import signed
from game.engine.moves import Move
from game.engine.round import Round
from game.engine.rules import STANDARD
from game.forms import Form, Typed, read_number
from game.responses import address, see_other, with_form
from game.saves.storage import open_saves, read_saves, rules_asked
from game.solver import Solution
from game.solver.indices import Holds, Indices

PLAYS_A_RUN = 10

DRILL = "indices"


class Play(NamedTuple):
    key: str
    cell: str
    turns_at: int
    below: Move
    above: Move
    without_surrender: bool = False


class FlashCard(NamedTuple):
    """`key` names its mark in a run."""

    key: str
    state: Round
    true_count: int
    right: Move
    rule: str


def plays(solution: Solution, indices: Indices) -> dict[str, Play]:
    """By key, the most valuable first."""
    topics, valued = syllabus(solution), []
    for each in indices.plays:
        cell = cell_name(each.tab, each.row, each.up, 2)
        alone = each.holds is Holds.WITHOUT_SURRENDER
        key = f"{cell}:{each.below}:{each.above}:{each.holds}"
        if cell in topics:
            valued.append((each.worth, Play(key, cell, each.index, each.below, each.above, alone)))
    if indices.insurance_index is not None:
        insurance = Play(INSURANCE, INSURANCE, indices.insurance_index, Move.DECLINE, Move.INSURE)
        valued.append((indices.insurance_worth, insurance))
    return {play.key: play for _, play in sorted(valued, key=lambda pair: -pair[0])}


def known(runs: Iterable[CountRun]) -> set[str]:
    """The plays that were right on both sides the last time that they were asked."""
    marks = {key: right for run in runs for key, right in run.marks.items()}
    named = {key.partition(" ")[0] for key in marks}
    return {key for key in named if marks.get(f"{key} below") and marks.get(f"{key} above")}


def to_ask(every: dict[str, Play], learned: set[str]) -> list[str]:
    return sorted(every, key=learned.__contains__)[:PLAYS_A_RUN]


def flash_cards(
    solution: Solution, indices: Indices, asked: list[Play], seed: int
) -> list[FlashCard]:
    """A play's second side comes a few cards after its first."""
    random, placed = Random(seed), []
    for place, play in enumerate(asked):
        for later, side in enumerate(random.sample(("below", "above"), 2)):
            card = _card(solution, indices, play, side, random)
            placed.append((place + later * random.uniform(1.2, 4), card))
    return [card for _, card in sorted(placed, key=lambda pair: pair[0])]


class AnswerForm(Form):
    seed = Typed(read_number, "seed")
    card = Typed(read_number, "card")


@coach_page
@with_form
def indices(request: HttpRequest) -> HttpResponse:
    posted, saves = request.method == "POST", read_saves(request)
    seed = (AnswerForm.read(request.POST) if posted else runs.RunForm.read(request.GET)).seed
    if seed is None:
        return runs.with_a_seed(request)
    own = rules_asked(request, saves)
    rules = own if own.can_be_counted else STANDARD
    solution, solved = solution_for(rules, request), indices_for(rules, request)
    every, name = plays(solution, solved), f"{seed} {crc32(rules.stored.encode())}"
    run = runs.run_of(saves.player_id, DRILL, name)
    done = [
        each for each in runs.ended(saves.player_id, DRILL) if each.setting["rules"] == rules.stored
    ]
    learned = known(done) & every.keys()
    keys = run.setting["plays"] if run else to_ask(every, learned)
    cards = flash_cards(solution, solved, [every[key] for key in keys if key in every], seed)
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
    context = {
        "title": "Index plays",
        "drill": DRILL,
        "rules": rules,
        "own": own,
        "elsewhere": elsewhere(mine, rules, f"{request.path}?", "setting__rules"),
        "words": POINTS,
        "seed": seed,
        "run": run,
        "learned": len(learned),
        "plays": len(every),
        "pips": pips(results, len(cards)),
        "record": runs.record(saves.player_id, DRILL),
        "keys": saves.preferences.keys,
        **_shown(cards, results, verdict="verdict" in request.GET),
    }
    return render(request, "counting/indices.html", context)


def _card(solution: Solution, indices: Indices, play: Play, side: str, random: Random) -> FlashCard:
    rules = solution.rules.changed("surrender", "no") if play.without_surrender else solution.rules
    state = deal(rules, syllabus(solution)[play.cell], random).round(rules)
    edge, way = (play.turns_at, 1) if side == "above" else (play.turns_at - 1, -1)
    wanted = play.above if side == "above" else play.below
    further = edge + way * random.choice((0, 0, 1))
    # A cell may change its move twice, so a step further can be another play's.
    count = further if indices.move(solution, state.decision, further) is wanted else edge
    right = indices.move(solution, state.decision, count)
    rule = index_in_words(play.turns_at, play.below, play.above)
    if right is not wanted:
        rule = f"At {signed(count)}, {POINTS.verb(right)}."
    return FlashCard(f"{play.key} {side}", state, count, right, rule)


def _shown(cards: list[FlashCard], results: list[bool], *, verdict: bool) -> dict[str, Any]:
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
    cards: list[FlashCard],
    name: str,
    setting: dict[str, Any],
    query: str,
) -> HttpResponse:
    number = AnswerForm.read(request.POST).card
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
