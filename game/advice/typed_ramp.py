"""A counter's bets as people type them: a ramp in multiples or in money, or only a spread."""

import re
from fractions import Fraction
from typing import NamedTuple

from game.advice.trip_figures import exactly
from game.engine.errors import BetError, GameError, quoted
from game.engine.notation import MONEY, plain, read_decimal
from game.solver.ramp import MOST_STEPS, step_at

SMALLEST_STEP, LARGEST_STEP = Fraction(1, 100), 100
# The true counts from which someone who sits out may choose to play.
PLAY_FROM = range(1, 6)
# The percentages of a shoe dealt for which a ramp can be priced.
LEAST_DEALT, MOST_DEALT = 50, 90

_LONGEST = 300
_DASHES = str.maketrans("‐‑–—−", "-----")
_NOUN = re.compile(r"^spread | ?(?:spread|units?)$")
_SIGN = re.compile(MONEY, re.IGNORECASE)
_TO = re.compile(
    r"(?:(?<=[\dkx×½])|(?<=\d[$€£¥₹])|(?<=\d [$€£¥₹]))(?:-to-|-| - | ?: ?| ?to ?)(?=[^-])"
)
_DASHED = re.compile(r"[\d.]+x?(?:(?:-| - |:| ?/ ?)[\d.]+x?){2,}")
_AND = re.compile(r",? (?:and|then) ")
_UNITS = re.compile(r"(?<=\d)u\b")
_TWO_OR_ONE = re.compile(r"(?<!\S)\d+,\d+(?=,? |$)")
_COMMA_OR_POINT = re.compile(r"\d+,\d\d?")
_BETWEEN_BETS = rf"(?: ?[,;/] ?|-| - |{_AND.pattern}| )"
_AFTER_A_BET = re.compile(rf"(?<=[\dk½]){_BETWEEN_BETS}?$")
_BEFORE_A_BET = re.compile(f"^{_BETWEEN_BETS}")


class TypedRamp(NamedTuple):
    """It has `steps`, in multiples of the bet, or else the `spread` to find the best ones for."""

    steps: tuple[Fraction, ...] = ()
    spread: int | None = None
    in_money: bool = False


def read_ramp(typed: str, bet: Fraction) -> TypedRamp:
    text = _tidied(typed, "ramp")
    if len(_TO.split(text)) == 2:
        return TypedRamp(spread=read_spread(text, bet))
    in_money = bool(_SIGN.search(text))
    steps = _from_money(text, bet) if in_money else _multiples(text)
    if len(steps) > MOST_STEPS:
        raise BetError(f"That ramp is too long: it may have up to {MOST_STEPS} bets.")
    return TypedRamp(steps, in_money=in_money)


def read_spread(typed: str, bet: Fraction) -> int:
    """12, 1-12 or 1 to 12; or in money, from the bet up: $15-$180."""
    text = _tidied(typed, "spread")
    *starts, end = ends = _TO.split(text)
    if starts[1:]:
        raise BetError(f"The spread {quoted(typed)} is not a number such as 12, or 1-12.")
    low = _number(starts[0], "spread’s smallest bet") if starts else None
    high = _number(end, "spread’s largest bet" if starts else "spread")
    unit = bet if _SIGN.search(text) or low == bet else 1
    if low is not None and low > high:
        raise BetError(f"Give a spread’s smallest bet first, as in 1-12, and not {quoted(typed)}.")
    if low == 0:
        raise BetError("A spread starts at 1, as in 1-12. To sit out, choose when to play.")
    if low not in (None, unit):
        raise BetError(
            f"A spread starts at 1, or in money at your bet, which is {exactly(bet)}. "
            f"This one starts at {quoted(ends[0])}, so change it or your bet."
        )
    if (high / unit).denominator != 1 or not 1 <= high / unit <= LARGEST_STEP:
        raise BetError(
            f"A spread’s largest bet is a whole number of times your bet, "
            f"from 1 to {LARGEST_STEP}, and {quoted(end)} is not."
        )
    return int(high / unit)


def read_play_from(typed: str) -> int:
    if (count := plain(typed).removeprefix("+")) not in map(str, (0, *PLAY_FROM)):
        raise GameError(
            f"You can sit out until a true count of +{PLAY_FROM[0]} to +{PLAY_FROM[-1]}, "
            f"not {quoted(typed)}."
        )
    return int(count)


def as_played(steps: tuple[Fraction, ...], play_from: int) -> tuple[Fraction, ...]:
    """With no bet below that true count."""
    played = (Fraction(0),) * play_from + (steps[play_from:] or (step_at(steps, play_from),))
    if not any(played):
        raise BetError("That ramp bets at no count: it sits out every round. Try 0,1,2,4,8.")
    return played


def _tidied(typed: str, what: str) -> str:
    if len(typed) > _LONGEST:
        raise BetError(f"That {what} is too long: it may have up to {_LONGEST} characters.")
    text = " ".join(plain(typed).lower().translate(_DASHES).split())
    return _NOUN.sub("", _UNITS.sub("x", text)).strip("[]() ").rstrip(",; ")


def _number(text: str, what: str) -> Fraction:
    return read_decimal(text if _SIGN.search(text) else text.rstrip("x×") or text, what)


def _listed(text: str) -> list[str]:
    """Between semicolons, a comma is a decimal one."""
    between = " ?; ?" if ";" in text else " ?[-/:] ?" if _DASHED.fullmatch(text) else " ?, ?| "
    if ";" not in text and " " in text and (unclear := _TWO_OR_ONE.search(text)):
        raise _two_or_one(unclear[0])
    if not all(parts := re.split(between, text)):
        raise BetError("The ramp has a gap. Give a bet for each count, as in 1,2,4,6,8.")
    return parts


def _two_or_one(text: str) -> BetError:
    return BetError(f"{quoted(text)} could be two bets or one. Put semicolons between the bets.")


def _multiples(text: str) -> tuple[Fraction, ...]:
    steps = tuple(_number(part, "ramp’s bet") for part in _listed(_AND.sub(", ", text)))
    if not all(SMALLEST_STEP <= step <= LARGEST_STEP for step in steps if step):
        raise BetError(
            f"A ramp’s bets are multiples of your bet, from {float(SMALLEST_STEP)} "
            f"to {LARGEST_STEP}, as in 1,2,4,6,8. A bet of 0 sits out. "
            "For a ramp in money, put a currency sign on each bet."
        )
    return steps


def _from_money(text: str, bet: Fraction) -> tuple[Fraction, ...]:
    if len({sign[-1] for sign in _SIGN.findall(text) if not sign.isalpha()}) > 1:
        raise BetError("That ramp is in more than one currency. Give every bet in the same one.")
    amounts = _amounts(text, bet)
    for amount in filter(None, amounts):
        if not SMALLEST_STEP <= amount / bet <= LARGEST_STEP:
            raise BetError(
                f"With a bet of {exactly(bet)}, a ramp’s bets run from "
                f"{exactly(SMALLEST_STEP * bet)} to {exactly(LARGEST_STEP * bet)}, "
                f"and {exactly(amount)} is outside that. "
                "Check that each bet has its currency sign."
            )
    return tuple(amount / bet for amount in amounts)


def _amounts(text: str, bet: Fraction) -> list[Fraction]:
    """Split at each sign, so that the comma of $1,000 parts nothing."""
    first, *between, last = _SIGN.split(text)
    # A sign follows its amount if the last one does: 15 €, 30 €.
    follows = not last or bool(re.match(r" ?[,;/]", last))
    if follows:
        pieces = [first, *(_BEFORE_A_BET.sub("", piece) for piece in (*between, last))]
    else:
        pieces = [_AFTER_A_BET.sub("", piece) for piece in (first, *between, last)]
    unsigned = pieces.pop(-1 if follows else 0).strip()
    zeros = [read_decimal(part, "ramp’s bet") for part in _listed(unsigned)] if unsigned else []
    commas_part = ";" not in text and bool(not between or re.search(rf"(?i),(?:{MONEY})", text))
    runs = [_run(piece.strip(), commas_part) for piece in pieces]
    bare = [amount for run in runs for amount in (run[:-1] if follows else run[1:]) if amount]
    # One sign may stand for all, as in $15, 30, 60. In $15, 2, 4 the rest could be multiples.
    if any(zeros) or (bare and (between or min(bare) < bet)):
        raise BetError(
            "Only some of that ramp’s bets are in money. "
            "Put a currency sign on each, or give them all as multiples of your bet."
        )
    amounts = [amount for run in runs for amount in run]
    return amounts + zeros if follows else zeros + amounts


def _run(piece: str, commas_part: bool) -> list[Fraction]:
    """The amounts from one sign to the next: usually one."""
    if commas_part and _COMMA_OR_POINT.fullmatch(piece):
        raise _two_or_one(piece)
    try:
        return [read_decimal(piece, "ramp’s bet")]
    except BetError:
        return [read_decimal(part, "ramp’s bet") for part in _listed(piece)]
