"""The ramp that a shoe test is taken with, in bets that the chips table can take."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import gcd, lcm

from game.advice.typed_ramp import as_played, read_play_from, read_ramp
from game.coach.models import CountRun
from game.display.words import step_names
from game.engine.amounts import BET_STEP, Amount, written
from game.engine.errors import BetError
from game.engine.game_types import GameType
from game.engine.notation import plain, read_decimal
from game.forms import Form, Typed
from game.solver.ramp import step_at, trimmed

SMALLEST_BET = GameType.CHIPS.format.smallest_bet


@dataclass(frozen=True, slots=True)
class ChipRamp:
    """`steps` are for a true count of 0 or less, +1, +2 and so on.

    No round is dealt without the player, so where a step is 0 they make the smallest bet.
    """

    steps: tuple[int, ...]

    @property
    def bets(self) -> list[int]:
        return [step or SMALLEST_BET for step in self.steps]

    @property
    def sits_out(self) -> bool:
        return not all(self.steps)

    @property
    def named(self) -> list[tuple[str, str]]:
        return list(zip(step_names(len(self.steps)), map(written, self.bets), strict=True))

    def bet_at(self, true_count: int) -> int:
        return step_at(self.bets, true_count)


_USUAL_MULTIPLES = (1, 2, 4, 6, 8)
USUAL = ChipRamp(tuple(multiple * SMALLEST_BET for multiple in _USUAL_MULTIPLES))
USUAL_QUERY = f"bet={SMALLEST_BET}&ramp={','.join(map(str, _USUAL_MULTIPLES))}"


class _RampForm(Form):
    bet = Typed(read_decimal, "bet", default=Fraction(SMALLEST_BET))
    play_from = Typed(read_play_from, default=0)


def ramp_of(run: CountRun | None) -> ChipRamp:
    return ChipRamp(tuple(run.setting["ramp"])) if run and "ramp" in run.setting else USUAL


def asked_bets(params: Mapping[str, str]) -> tuple[Amount, ...]:
    """In the visitor's own money, from an address such as the trip planner's; or else none."""
    if not plain(params.get("ramp", "")):
        return ()
    form = _RampForm.read(params)
    if form.bet <= 0:
        raise BetError("The bet must be above 0.")
    if not (steps := read_ramp(params["ramp"], form.bet).steps):
        raise BetError("That is a spread, and the test takes a ramp. Plan a trip to find its best.")
    return trimmed([step * form.bet for step in as_played(steps, form.play_from)])


def in_chips(bets: Sequence[Amount], balance: Amount, hands: int) -> ChipRamp:
    """The same amounts if the table takes them, and else the least in the same proportions."""
    if tuple(bets) == USUAL.steps:
        return USUAL
    # The smallest bet stands for sitting out, so a real one must be larger.
    least = SMALLEST_BET if all(bets) else SMALLEST_BET + BET_STEP
    stacks = all(bet % BET_STEP == 0 for bet in bets) and min(filter(None, bets)) >= least
    if stacks and hands * max(bets) <= balance:
        return ChipRamp(tuple(map(int, bets)))
    parts = lcm(*(bet.denominator for bet in bets))
    whole = [int(bet * parts) for bet in bets]
    steps = [BET_STEP * bet // gcd(*whole) for bet in whole]
    if min(filter(None, steps)) < least:
        steps = [2 * step for step in steps]
    if (most := hands * max(steps)) > balance:
        raise BetError(
            f"The table takes bets in steps of {BET_STEP}. With its proportions kept, this ramp "
            f"stakes up to {written(most)} chips on a round, and you have {written(balance)}. "
            "Try rounder multiples, or a smaller spread."
        )
    return ChipRamp(tuple(steps))
