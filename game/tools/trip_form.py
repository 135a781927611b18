"""A trip as its address describes it: the bet, the bankroll, how long, and perhaps a ramp."""

import re
from collections.abc import Mapping
from fractions import Fraction

from game.advice.trip_figures import PACE, USUAL_PLAYERS, Plan
from game.engine.errors import BetError, GameError, quoted
from game.engine.notation import plain, read_decimal
from game.forms import Form, Typed
from game.solver.ramp import MOST_STEPS
from game.solver.trip import MOST_ROUNDS

FIELDS = ("bet", "bankroll", "rounds", "hours", "players", "ramp")
EXAMPLE = {"bet": "10", "bankroll": "300", "hours": "3"}

SMALLEST_STEP, LARGEST_STEP = Fraction(1, 100), 100
_LONGEST_RAMP = 200
_HOURS = re.compile(r"(?<=[\d½]) ?(?:h|hrs?|hours?)\.?$", re.IGNORECASE)
_ROUNDS = re.compile(r" ?(?:round|hand)s?$", re.IGNORECASE)
_MINUTES = " ?m(?:in(?:ute)?s?)?"
_CLOCK = re.compile(
    rf"(\d{{1,4}}) ?(?::|h|hrs?|hours?) ?([0-5]\d|\d(?= ?m))(?:{_MINUTES})?|(\d{{1,5}}){_MINUTES}",
    re.IGNORECASE,
)
_DASHED = re.compile(r"[\d.]+(?:[-/][\d.]+){2,}")
_TWO_OR_ONE = re.compile(r"(?<!\S)\d+,\d+(?=,? |$)")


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


def _ramp(text: str) -> tuple[Fraction, ...]:
    listed = plain(" ".join(text.split())).strip("[]()").rstrip(",;")
    if re.search("[$€£¥₹]", listed):
        raise BetError("Give the ramp in multiples of your bet and not in money, as in 1,2,4,6,8.")
    # Between semicolons, a comma is a decimal one. 1-8 is a spread, and no ramp of two bets.
    between = " ?; ?" if ";" in listed else "[-/]" if _DASHED.fullmatch(listed) else " ?, ?| "
    if ";" not in listed and " " in listed and (unclear := _TWO_OR_ONE.search(listed)):
        raise BetError(
            f"{quoted(unclear[0])} could be two bets or one. Put semicolons between the bets."
        )
    parts = re.split(between, listed, maxsplit=MOST_STEPS)
    if len(parts) > MOST_STEPS or len(text) > _LONGEST_RAMP:
        raise BetError(f"That ramp is too long: it may have up to {MOST_STEPS} bets.")
    if not all(parts):
        raise BetError("The ramp has a gap. Give a bet for each count, as in 1,2,4,6,8.")
    steps = tuple(read_decimal(part.rstrip("xX×") or part, "ramp’s bet") for part in parts)
    if not all(SMALLEST_STEP <= step <= LARGEST_STEP for step in steps if step):
        raise BetError(
            f"A ramp’s bets are multiples of your bet, from {float(SMALLEST_STEP)} "
            f"to {LARGEST_STEP}, as in 1,2,4,6,8. A bet of 0 sits out.",
        )
    return steps


class TripForm(Form):
    bet = Typed(_bet)
    players = Typed(_players, default=USUAL_PLAYERS)
    bankroll = Typed(_above_zero, "bankroll", default=None)
    rounds = Typed(_rounds, default=None)
    hours = Typed(str)
    ramp = Typed(_ramp, default=())

    def clean_hours(self) -> None:
        """They are read only in place of the rounds, at the table's pace."""
        plan = self.cleaned_data
        if not (self.errors or plan["rounds"]):
            plan["rounds"] = Typed(_rounds_in_hours, PACE[plan["players"]]).clean(plan["hours"])


def typed_fields(params: Mapping[str, str]) -> dict[str, str]:
    """Those that are filled in."""
    return {key: params[key].strip() for key in FIELDS if plain(params.get(key, ""))}


def read_plan(typed: Mapping[str, str]) -> Plan:
    form = TripForm.read(typed)
    return Plan(form.bet, form.bankroll, form.rounds, form.players, form.ramp)
