"""/practice/count/shoe/: a whole shoe at the real table, with count, bets and plays scored."""

from collections.abc import Iterator
from dataclasses import replace
from math import floor
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from game.accounts.once import once
from game.advice.solution_cache import solution_for
from game.coach.count import DOUBT
from game.coach.counting import runs
from game.coach.graded_rounds import count_at
from game.coach.models import CountRun
from game.coach.pages import coach_page
from game.coach.verdict import Position
from game.display.vocabulary import CHIPS
from game.display.words import signed
from game.engine.amounts import written
from game.engine.cards import Card, hi_lo
from game.engine.counting import true_count
from game.engine.errors import GameError
from game.engine.game_types import GameType
from game.engine.rules import from_query
from game.records.models import Round, move_bit
from game.responses import address, see_other, with_form
from game.saves import play
from game.saves.preferences import Counting
from game.saves.saves import Saves
from game.saves.storage import open_saves, read_saves
from game.solver.ramp import step_at

DRILL = "shoe"
GAME_TYPE = GameType.CHIPS
ASK_EVERY = 4
# The bet at a true count, rounded down, of 0 or less, +1, +2 and so on.
RAMP = tuple(units * GAME_TYPE.format.smallest_bet for units in (1, 2, 4, 6, 8))
PARTS = {"count": "The count", "bet": "Your bets", "play": "Your plays"}


class Part(NamedTuple):
    name: str
    right: int
    asked: int


def begin(saves: Saves, *, full_table: bool = False) -> None:
    """On a fresh shoe of the chips game, with the hints off. Computers fill a `full_table`."""
    saved = saves.game_or_new(GAME_TYPE)
    if not saved.game.rules.can_be_counted:
        raise GameError("The chips game shuffles every round. Change its rules, to have a count.")
    if saved.game.in_play:
        raise GameError("A round of the chips game is in play. Finish it first.")
    if not saved.game.shoe_is_undealt:
        saved = play.advance(saves, saved, saved.game.retire_shoe())
    earlier = under_way(saves.player_id)
    before: dict[str, Any] = {
        "counting": saves.preferences.counting,
        "hints": saves.preferences.hints,
    }
    if earlier and saves.preferences.counting is Counting.TEST:
        before = earlier.setting
    if full_table and (seating := saved.game.seating).free_boxes:
        before = {"computers": seating.computers} | before
        filled = replace(seating, computers=seating.computers + seating.free_boxes)
        saved = play.advance(saves, saved, saved.game.sit(filled))
    CountRun.objects.filter(player=saves.player_id, drill=DRILL, ended_at=None).delete()
    CountRun.objects.create(
        player_id=saves.player(), drill=DRILL, seed=saved.game.shoe.fingerprint, setting=before
    )
    saves.active = GAME_TYPE
    saves.preferences = replace(saves.preferences, counting=Counting.TEST, hints=False)


def under_way(player_id: int | None) -> CountRun | None:
    return CountRun.objects.filter(player=player_id, drill=DRILL, ended_at=None).first()


def is_dealt(saves: Saves, run: CountRun) -> bool:
    saved = saves.game(GAME_TYPE)
    return saved is None or saved.game.shoe.fingerprint != run.seed


def note_count(saves: Saves, fingerprint: str, number: int, right: bool) -> None:
    if (run := under_way(saves.player_id)) and run.seed == fingerprint:
        run.marks = {f"count {number}": right} | run.marks
        run.save()


def marked(run: CountRun) -> tuple[dict[str, bool], list[str]]:
    """Every mark of a dealt shoe, and a line on each fault. A count that was not given is wrong."""
    rounds = list(_rounds(run))
    marks, faults, discards = dict[str, bool](), list[str](), tuple[Card, ...]()
    for record in rounds:
        found = [_bet(record, discards), *_plays(record, discards)]
        discards += record.card_list
        if record.number % ASK_EVERY == 0 and record is not rounds[-1]:
            key = f"count {record.number}"
            error = "your count was off" if key in run.marks else "you gave no count"
            told = f"{error}. The running count was {signed(hi_lo(discards))}."
            found.append((key, "" if run.marks.get(key) else told))
        marks |= {key: not fault for key, fault in found}
        faults += [f"Round {record.number:,}: {fault}" for _, fault in found if fault]
    return marks, faults


def end(saves: Saves, run: CountRun, marks: dict[str, bool], faults: list[str]) -> None:
    """Keep the score, and give the player their own switches and company back."""
    if saves.preferences.counting is Counting.TEST:
        mode = Counting(run.setting["counting"])
        mode = Counting.OFF if mode is Counting.TEST else mode
        saves.preferences = replace(saves.preferences, counting=mode, hints=run.setting["hints"])
        _send_home(saves, run.setting.get("computers"))
    run.marks, run.asked, run.right = marks, len(marks), sum(marks.values())
    last = _rounds(run).last()
    review = last and address("review:review", last.game_id.hex, query=f"sitting={last.number}")
    run.setting = {
        "faults": faults,
        "review": review,
        "left_early": not (last and _ends_shoe(last)),
    }
    run.ended_at = timezone.now()
    if under_way(saves.player_id) == run:
        run.save()


def _send_home(saves: Saves, computers: int | None) -> None:
    """Those who only came to fill the table, unless the player has dealt on or changed it."""
    saved = saves.game(GAME_TYPE)
    if computers is None or not saved or saved.game.in_play or saved.game.seating.free_boxes:
        return
    seating = replace(saved.game.seating, computers=min(computers, saved.game.seating.computers))
    play.advance(saves, saved, saved.game.sit(seating))


def parts(run: CountRun) -> list[Part]:
    by_part = (
        [right for key, right in run.marks.items() if key.startswith(part)] for part in PARTS
    )
    return [
        Part(name, sum(marks), len(marks))
        for name, marks in zip(PARTS.values(), by_part, strict=True)
    ]


def ramp_bet(count: float) -> int:
    return step_at(RAMP, floor(count))


@once
@coach_page
@with_form
def shoe(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        with open_saves(request) as saves:
            begin(saves, full_table="full" in request.POST)
        return see_other(address("table:play", query=f"game={GAME_TYPE.value}"))
    saves = read_saves(request)
    run = under_way(saves.player_id)
    if run and is_dealt(saves, run):
        marks, faults = marked(run)
        with open_saves(request) as saves:
            end(saves, run, marks, faults)
        run = None
    last = next(reversed(runs.ended(saves.player_id, DRILL)), None)
    context = {
        "title": "The shoe test",
        "drill": DRILL,
        "under_way": run,
        "last": last,
        "parts": parts(last) if last else [],
        "ramp": RAMP,
        "room": not (chips := saves.game(GAME_TYPE)) or chips.game.seating.free_boxes,
        "game_type": GAME_TYPE.value,
        "record": runs.record(saves.player_id, DRILL),
        "keys": saves.preferences.keys,
    }
    return render(request, "counting/shoe.html", context)


def _rounds(run: CountRun) -> QuerySet[Round]:
    return Round.objects.filter(shoe=run.seed, game__player=run.player_id).order_by("number")


def _ends_shoe(record: Round) -> bool:
    rules = from_query(record.rules)
    return rules.shoe_size - record.place - len(record.card_list) <= rules.shuffle_at


def _bet(record: Round, discards: tuple[Card, ...]) -> tuple[str, str]:
    unseen = from_query(record.rules).shoe_size - len(discards)
    count = float(true_count(hi_lo(discards), unseen))
    fair = {ramp_bet(count + off_by) for off_by in (-DOUBT, 0, DOUBT)}
    wrong = [written(bet) for bet in record.steps()[0].own_bets if bet not in fair]
    fault = wrong and f"at {signed(floor(count))} the ramp says {ramp_bet(count)}, not {wrong[0]}."
    return f"bet {record.number}", fault or ""


def _plays(record: Round, discards: tuple[Card, ...]) -> Iterator[tuple[str, str]]:
    solution = solution_for(from_query(record.rules))
    for step, (state, move) in enumerate(record.turns()):
        count, fault = count_at(record, state, discards), ""
        position = Position(state, count)
        if count is None or record.hinted & move_bit(state):
            fault = "a hint was showing, or the test was switched off."
        elif move not in count.index_moves(solution):
            said = position.judge(move, CHIPS)
            fault = said.of(position.name.lower()).text if said.corrects else ""
        yield f"play {record.number}.{step}", fault
