"""A trip's figures in the visitor's own money, written to be read."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from game.advice.figures import rough
from game.display.graph import Band, Graph, Point, Series, graph
from game.display.words import percent, signed
from game.engine.rules import Rules
from game.solver.counted_trip import CountedTrip
from game.solver.ramp import CountedShoe, Ramp, step_at
from game.solver.results import Results
from game.solver.trip import SHARES, Outlook, Trip
from game.tools.trip_form import Plan

RISKS = (0.1, 0.05, 0.01)
USUAL_RISK = RISKS[1]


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


def other_payout(rules: Rules) -> str:
    """What a blackjack pays at the table that a trip is held against."""
    return "3:2" if rules.blackjack == "6:5" else "6:5"


def money(amount: float) -> str:
    """Its size alone: whole from 10 up, and to two figures or two decimals below that."""
    size = abs(amount)
    if size >= 9.995 or not size:
        return f"{size:,.0f}"
    return f"{size:.2f}" if size >= 0.095 else rough(size)


def exactly(amount: Fraction) -> str:
    text = f"{Decimal(amount.numerator) / amount.denominator:,f}"
    return text + "0" * (text[-2:-1] == ".")


def chance(share: float) -> str:
    """Nothing that the walk finds is called impossible or certain."""
    return percent(min(max(share, 1e-6), 1 - 1e-6))


@dataclass(frozen=True)
class TripFigures:
    """`results` are those of one round, in units of the plan's bet."""

    plan: Plan
    results: Results

    @cached_property
    def trip(self) -> Trip | CountedTrip:
        return Trip(self.results, self.plan.rounds)

    @property
    def brought(self) -> Fraction:
        return self.plan.bankroll or self.needed[USUAL_RISK]

    @property
    def bets(self) -> Fraction:
        return self.brought / self.plan.bet

    @cached_property
    def outlook(self) -> Outlook:
        return self.trip.outlook(self.bets)

    @property
    def bet(self) -> str:
        return exactly(self.plan.bet)

    @property
    def bankroll(self) -> str:
        return exactly(self.brought)

    @property
    def hours(self) -> str:
        return f"{self.plan.hours:,.1f}".removesuffix(".0") if self.plan.hours >= 0.95 else ""

    @property
    def gains(self) -> bool:
        return self.results.mean > 0

    @property
    def average(self) -> str:
        return self._money(self.trip.expected)

    @property
    def result(self) -> str:
        return self._signed(self.trip.expected)

    @property
    def hourly(self) -> str:
        return self._money(self.plan.pace * self.results.mean)

    @property
    def hourly_result(self) -> str:
        return self._signed(self.plan.pace * self.results.mean)

    @property
    def hourly_swing(self) -> str:
        return self._money(self.plan.pace**0.5 * self.results.deviation)

    @property
    def ahead(self) -> str:
        return chance(self.outlook.ahead)

    @property
    def ruin(self) -> str:
        return chance(self.trip.ruin(self.bets))

    @cached_property
    def needed(self) -> dict[float, Fraction]:
        return {risk: self.trip.needed(risk) * self.plan.bet for risk in RISKS}

    @property
    def to_bring(self) -> dict[int, str]:
        """By the one trip in so many that runs out."""
        return {round(1 / risk): exactly(amount) for risk, amount in self.needed.items()}

    @property
    def usual_bankroll(self) -> str:
        return exactly(self.needed[USUAL_RISK])

    @property
    def is_enough(self) -> bool:
        return self.trip.ruin(self.bets) <= USUAL_RISK

    @property
    def ends(self) -> list[str]:
        """Where the trip ends, at each edge of the fan from the lowest up."""
        return [self._end(bets) for bets in self.outlook.fan[self.plan.rounds]]

    @property
    def often_runs_out(self) -> bool:
        """So often that the fan's lowest edge is no bound on the share of trips inside it."""
        return self.outlook.fan[self.plan.rounds][0] <= -float(self.bets)

    @property
    def fan(self) -> Graph:
        by_hours = self.plan.hours >= 3

        def edge(place: int) -> list[Point]:
            return [
                (rounds / self.plan.pace if by_hours else rounds, self._held(row[place]))
                for rounds, row in self.outlook.fan.items()
            ]

        lowest, low, middle, high, highest = map(edge, range(len(SHARES)))
        return graph(
            "What you hold as you play",
            [Series("The middle trip", middle)],
            x_label="Hours" if by_hours else "Rounds",
            bands=[Band("Nine in ten", lowest, highest), Band("Half of all trips", low, high)],
        )

    def _held(self, bets: float) -> float:
        held = max(float(self.brought) + bets * float(self.plan.bet), 0)
        return round(held) if self.plan.bet >= 5 else held

    def _money(self, bets: float) -> str:
        return money(bets * float(self.plan.bet))

    def _signed(self, bets: float) -> str:
        return f"{'+' if bets > 0 else '−'}{self._money(bets)}" if bets else "0"

    def _end(self, bets: float) -> str:
        if bets <= -float(self.bets):
            return "losing it all"
        return f"{self._money(bets)} {'up' if bets > 0 else 'down'}" if bets else "level"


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
