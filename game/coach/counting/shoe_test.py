"""The shoe test: a whole shoe at the real table, with count, bets and plays scored."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import floor
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from game.advice.solution_cache import solution_for
from game.coach.count import DOUBT
from game.coach.counting.chip_ramp import ChipRamp, in_chips, ramp_of
from game.coach.graded_rounds import count_at
from game.coach.models import CountRun
from game.coach.verdict import Position
from game.display.vocabulary import CHIPS
from game.display.words import signed
from game.engine.amounts import BET_STEP, Amount, written
from game.engine.cards import Card, hi_lo
from game.engine.counting import true_count
from game.engine.errors import GameError
from game.engine.game_types import GameType
from game.engine.rules import Rules, from_query
from game.records.models import Round, move_bit
from game.responses import address
from game.saves import play
from game.saves.preferences import Counting
from game.saves.saves import Saves

DRILL = "shoe"
GAME_TYPE = GameType.CHIPS
ASK_EVERY = 4
PARTS = {"count": "The count", "bet": "Your bets", "play": "Your plays"}


class Part(NamedTuple):
    name: str
    right: int
    asked: int


def begin(
    saves: Saves, bets: Sequence[Amount], rules: Rules | None = None, *, full_table: bool = False
) -> None:
    """On a fresh shoe of the chips game, with the hints off. Computers fill a `full_table`.

    `bets` are the ramp's, and the game takes any `rules` that are given.
    """
    saved = saves.game_or_new(GAME_TYPE)
    rules = rules or saved.game.rules
    if reason := uncountable(rules):
        raise GameError(f"{reason} Change its rules, to have a count.")
    if saved.game.in_play:
        raise GameError("A round of the chips game is in play. Finish it first.")
    ramp = in_chips(bets, saved.game.balance, saved.game.seating.hands)
    if rules != saved.game.rules:
        play.change_rules(saves, saved, rules)
        saved = saves.game_or_new(GAME_TYPE)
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
        player_id=saves.player(),
        drill=DRILL,
        seed=saved.game.shoe.fingerprint,
        setting=before | {"ramp": ramp.steps},
    )
    saves.active = GAME_TYPE
    saves.preferences = replace(saves.preferences, counting=Counting.TEST, hints=False)


def uncountable(rules: Rules) -> str:
    """Why a chips game with these rules has no count, if it has none."""
    if not rules.variant.counting:
        return f"The chips game is {rules.name}, and counting here is for blackjack alone."
    return "" if rules.can_be_counted else "The chips game shuffles every round."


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
    rounds, ramp = list(_rounds(run)), ramp_of(run)
    marks, faults, discards = dict[str, bool](), list[str](), tuple[Card, ...]()
    for record in rounds:
        found = [_bet(record, discards, ramp), *_plays(record, discards)]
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
        "ramp": ramp_of(run).steps,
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


def _rounds(run: CountRun) -> QuerySet[Round]:
    return Round.objects.filter(shoe=run.seed, game__player=run.player_id).order_by("number")


def _ends_shoe(record: Round) -> bool:
    rules = from_query(record.rules)
    return rules.shoe_size - record.place - len(record.card_list) <= rules.shuffle_at


def _bet(record: Round, discards: tuple[Card, ...], ramp: ChipRamp) -> tuple[str, str]:
    unseen = from_query(record.rules).shoe_size - len(discards)
    count = float(true_count(hi_lo(discards), unseen))
    dealt = record.steps()[0]
    most = dealt.balance // (len(dealt.own_bets) * BET_STEP) * BET_STEP
    fair = {min(ramp.bet_at(floor(count + off_by)), most) for off_by in (-DOUBT, 0, DOUBT)}
    key, due = f"bet {record.number}", ramp.bet_at(floor(count))
    wrong = [bet for bet in dealt.own_bets if bet not in fair and not most < bet <= due]
    if not wrong:
        return key, ""
    at, made = signed(floor(count)), written(wrong[0])
    if due > most:
        return key, (
            f"at {at} the ramp says {written(due)}, "
            f"and the nearest that your chips allowed was {written(most)}, not {made}."
        )
    return key, f"at {at} the ramp says {written(due)}, not {made}."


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
