"""A trip as its address describes it: the bet, the bankroll, how long, and perhaps a ramp."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import TypeVar

from game.advice.trip_figures import PACE, USUAL_PLAYERS, Plan
from game.advice.typed_ramp import (
    LEAST_DEALT,
    MOST_DEALT,
    TypedRamp,
    as_played,
    read_play_from,
    read_ramp,
    read_spread,
)
from game.engine.errors import BetError, GameError, quoted
from game.engine.notation import plain, read_decimal
from game.forms import FieldError, Form, Typed
from game.solver.trip import MOST_ROUNDS

_Read = TypeVar("_Read")

COUNTERS_FIELDS = ("ramp", "spread", "play_from", "dealt")
FIELDS = ("bet", "bankroll", "rounds", "hours", "players", *COUNTERS_FIELDS)
EXAMPLE = {"bet": "10", "bankroll": "300", "hours": "3"}

_LONGEST_DEALT = 40
_HOURS = re.compile(r"(?<=[\d½]) ?(?:h|hrs?|hours?)\.?$", re.IGNORECASE)
_ROUNDS = re.compile(r" ?(?:round|hand)s?$", re.IGNORECASE)
_MINUTES = " ?m(?:in(?:ute)?s?)?"
_CLOCK = re.compile(
    rf"(\d{{1,4}}) ?(?::|h|hrs?|hours?)(?: and)? ?([0-5]\d|\d(?= ?m))(?:{_MINUTES})?"
    rf"|(\d{{1,5}}){_MINUTES}",
    re.IGNORECASE,
)
_DEALT_WORDS = re.compile(
    r"^%|(?: ?(?:%|per ?cent|decks))?(?: dealt| pen(?:etration)?)?$", re.IGNORECASE
)
_OUT_OF = re.compile(r" ?/ ?| (?:out )?of ", re.IGNORECASE)


def _bet(text: str) -> Fraction:
    if not text:
        raise BetError("Give the bet, such as 10.")
    return _above_zero(text, "bet")


def _above_zero(text: str, what: str) -> Fraction:
    if (number := read_decimal(text, what)) <= 0:
        raise BetError(f"The {what} must be above 0, and {quoted(text)} is not.")
    return number


def _players(text: str) -> int:
    if plain(text) not in map(str, PACE):
        raise GameError(f"A table seats 1 to {max(PACE)} players, not {quoted(text)}.")
    return int(plain(text))


def _rounds(text: str) -> int:
    rounds = _above_zero(_ROUNDS.sub("", text), "number of rounds")
    if rounds.denominator != 1 or rounds > MOST_ROUNDS:
        raise GameError(
            f"The number of rounds must be a whole number up to {MOST_ROUNDS:,}, "
            f"and {quoted(text)} is not."
        )
    return int(rounds)


def _rounds_in_hours(text: str, pace: int) -> int:
    if not text:
        raise GameError("Give the hours that you would play, or the number of rounds.")
    if (rounds := round(pace * _hours(text))) > MOST_ROUNDS:
        raise GameError(
            f"That is too many hours. At this table the most is {MOST_ROUNDS // pace:,}, "
            f"which keeps a trip within {MOST_ROUNDS:,} rounds."
        )
    return max(rounds, 1)


def _hours(text: str) -> Fraction:
    """3, 2.5 hours, 2:30, 2h30 or 90 min."""
    clock = _CLOCK.fullmatch(plain(text))
    if clock and (minutes := 60 * int(clock[1] or 0) + int(clock[2] or clock[3])):
        return Fraction(minutes, 60)
    return _above_zero(_HOURS.sub("", text), "number of hours")


def _dealt(text: str) -> Fraction:
    """80, 80%, 0.8 or 4.5/6."""
    part, *whole = _OUT_OF.split(_DEALT_WORDS.sub("", plain(text[:_LONGEST_DEALT])), maxsplit=1)
    with suppress(BetError, ZeroDivisionError):
        dealt = read_decimal(part, "")
        if whole:
            dealt *= 100 / read_decimal(whole[0], "")
        elif dealt < 1 and "%" not in text:
            dealt *= 100
        if len(text) <= _LONGEST_DEALT and LEAST_DEALT <= dealt <= MOST_DEALT:
            return dealt
    raise GameError(
        f"The part of the shoe that is dealt must be a percentage from {LEAST_DEALT} "
        f"to {MOST_DEALT}, and {quoted(text)} is not."
    )


class TripForm(Form):
    bet = Typed(_bet)
    players = Typed(_players, default=USUAL_PLAYERS)
    bankroll = Typed(_above_zero, "bankroll", default=None)
    rounds = Typed(_rounds, default=None)
    hours = Typed(str)
    play_from = Typed(read_play_from, default=0)
    dealt = Typed(_dealt, default=None)
    ramp = Typed(str)
    spread = Typed(str)

    def clean_hours(self) -> None:
        """They are read only in place of the rounds, at the table's pace."""
        plan = self.cleaned_data
        if not (self.errors or plan["rounds"]):
            plan["rounds"] = Typed(_rounds_in_hours, PACE[plan["players"]]).clean(plan["hours"])

    def clean_ramp(self) -> TypedRamp:
        """It and the spread may be in money, and so are read once the bet is known."""
        return self._by_the_bet(read_ramp, "ramp") or TypedRamp()

    def clean_spread(self) -> int | None:
        return self._by_the_bet(read_spread, "spread")

    def _by_the_bet(self, reader: Callable[[str, Fraction], _Read], field: str) -> _Read | None:
        plan = self.cleaned_data
        return None if self.errors else Typed(reader, plan["bet"], default=None).clean(plan[field])


def typed_fields(params: Mapping[str, str]) -> dict[str, str]:
    """Those that are filled in."""
    return {key: params[key].strip() for key in FIELDS if plain(params.get(key, ""))}


def as_on_the_form(typed: Mapping[str, str], plan: Plan) -> dict[str, str]:
    """It has one box for a ramp or a spread, and a list of counts to play from."""
    fields = {key: text for key, text in typed.items() if key not in ("spread", "play_from")}
    if "spread" in typed:
        fields["ramp"] = f"1-{plan.spread}"
    if plan.play_from:
        fields["play_from"] = str(plan.play_from)
    return fields


def read_plan(typed: Mapping[str, str]) -> Plan:
    form = TripForm.read(typed)
    steps, spread, in_money = form.ramp
    if form.spread and (steps or spread not in (None, form.spread)):
        raise FieldError("spread", "Give a ramp or a spread, and not both.")
    spread = spread or form.spread
    if steps or (form.play_from and not spread):
        try:
            # Whoever sits out with no ramp bets flat on the other rounds.
            steps = as_played(steps or (Fraction(1),), form.play_from)
        except BetError as error:
            raise FieldError("ramp", str(error)) from None
    return Plan(
        form.bet,
        form.bankroll,
        form.rounds,
        form.players,
        steps,
        in_money=in_money,
        spread=spread,
        play_from=form.play_from,
        dealt=form.dealt,
    )
