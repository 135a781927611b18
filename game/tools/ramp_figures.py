"""A counter's trip, in the visitor's own money."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from game.advice.figures import rough
from game.advice.trip_figures import Plan, TripFigures, chance, exactly
from game.display.words import percent, signed
from game.solver.counted_trip import CountedTrip
from game.solver.ramp import CountedShoe, Ramp, step_at


class CountRow(NamedTuple):
    """One true count. The bars' lengths are out of 100, and the edge's starts at `start`."""

    label: str
    bet: str
    edge: str
    share: str
    favours_player: bool
    start: float
    edge_length: float
    share_length: float


@dataclass(frozen=True)
class RampFigures(TripFigures):
    shoe: CountedShoe
    ramp: Ramp

    @classmethod
    def of(cls, plan: Plan, shoe: CountedShoe) -> "RampFigures":
        ramp = shoe.ramp(plan.ramp)
        return cls(plan, ramp.results, shoe, ramp)

    @cached_property
    def trip(self) -> CountedTrip:
        return CountedTrip(self.shoe, self.plan.ramp, self.plan.rounds)

    @property
    def lifetime_ruin(self) -> str:
        return chance(self.trip.lifetime_ruin(self.bets))

    @property
    def sat_out(self) -> str:
        return "" if all(self.plan.ramp) else chance(1 - self.ramp.played)

    @property
    def smallest(self) -> str:
        return exactly(min(filter(None, self.plan.ramp)) * self.plan.bet)

    @property
    def largest(self) -> str:
        return exactly(max(self.plan.ramp) * self.plan.bet)

    @property
    def is_beyond_the_bankroll(self) -> bool:
        return max(self.plan.ramp) > self.bets

    @property
    def average_bet(self) -> str:
        return self._money(self.ramp.average_bet / self.ramp.played)

    @property
    def hours_to_tell(self) -> str:
        rounds = self.ramp.rounds_to_tell
        return "" if rounds is None else rough(rounds / self.plan.pace)

    @property
    def counts(self) -> list[CountRow]:
        steps = self.plan.ramp
        bands = self.shoe.bands(-4, max(6, len(steps) - 1))
        edges = [0, *(band.edge for band in bands)]
        lowest, span, most = min(edges), max(edges) - min(edges), max(b.share for b in bands)
        labels = {bands[0]: "{} or less", bands[-1]: "{} or more"}
        return [
            CountRow(
                labels.get(band, "{}").format(signed(band.true_count, 0)),
                exactly(bet * self.plan.bet)
                if (bet := step_at(steps, band.true_count))
                else "None",
                f"{signed(100 * band.edge, 1)}%",
                percent(band.share, 1),
                band.edge > 0,
                100 * (min(band.edge, 0) - lowest) / span,
                100 * abs(band.edge) / span,
                100 * band.share / most,
            )
            for band in bands
        ]
