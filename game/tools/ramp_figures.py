"""A counter's trip, in the visitor's own money."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from game.advice.figures import rough
from game.advice.trip_figures import RISKS, Plan, TripFigures, chance, exactly
from game.display.words import percent, signed, step_names
from game.solver.best_ramp import best_ramp
from game.solver.counted_trip import CountedTrip
from game.solver.ramp import CountedShoe, Ramp, step_at, trimmed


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
        """Its `plan` always has a ramp."""
        if plan.spread:
            best = best_ramp(shoe, plan.spread, plan.play_from)
            plan = replace(plan, ramp=tuple(map(Fraction, best)))
        ramp = shoe.ramp(plan.ramp)
        return cls(plan, ramp.results, shoe, ramp)

    @cached_property
    def trip(self) -> CountedTrip:
        return CountedTrip(self.shoe, self.plan.ramp, self.plan.rounds)

    @property
    def lifetime_ruin(self) -> str:
        return chance(self.trip.lifetime_ruin(self.bets))

    @cached_property
    def lifetime_needed(self) -> dict[float, Fraction | None]:
        """None for a ramp that loses."""
        bets = {risk: self.trip.lifetime_needed(risk) for risk in RISKS}
        return {risk: None if n is None else n * self.plan.bet for risk, n in bets.items()}

    @property
    def for_life(self) -> dict[str, str]:
        """The bankroll, by the chance of ever running out."""
        return {percent(risk): exactly(n) for risk, n in self.lifetime_needed.items() if n}

    @property
    def score(self) -> str:
        return rough(score) if (score := self.ramp.score) < 0.95 else f"{score:,.1f}"

    @property
    def dealt(self) -> str:
        return f"{float(self.shoe.dealt):.1f}".removesuffix(".0") + "%"

    @property
    def steps(self) -> list[tuple[str, str]]:
        """Each bet, after the true counts that it is for."""
        steps = trimmed(self.plan.ramp)
        return list(zip(step_names(len(steps)), map(self._bet, steps), strict=True))

    @property
    def level(self) -> str:
        """Only where so many trips end level that “not ahead” would be misread as “behind”."""
        return chance(share) if (share := self.trip.level(self.bets)) >= 0.05 else ""

    @property
    def sat_out(self) -> str:
        return "" if all(self.plan.ramp) else chance(1 - self.ramp.played)

    @property
    def smallest_step(self) -> Fraction:
        return min(filter(None, self.plan.ramp))

    @property
    def smallest(self) -> str:
        return exactly(self.smallest_step * self.plan.bet)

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
                self._bet(step_at(steps, band.true_count)),
                f"{signed(100 * band.edge, 1)}%",
                percent(band.share, 1),
                band.edge > 0,
                100 * (min(band.edge, 0) - lowest) / span,
                100 * abs(band.edge) / span,
                100 * band.share / most,
            )
            for band in bands
        ]

    def _bet(self, step: Fraction) -> str:
        return exactly(step * self.plan.bet) if step else "Sit out"
