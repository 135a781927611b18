"""A trip's figures in the visitor's own money, written to be read."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from game.advice.figures import rough
from game.display.graph import Band, Graph, Point, Series, graph
from game.display.words import percent
from game.engine.rules import Rules
from game.solver.counted_trip import CountedTrip
from game.solver.results import Results
from game.solver.trip import SHARES, Outlook, Trip

RISKS = (0.1, 0.05, 0.01)
USUAL_RISK = RISKS[1]

# Rounds an hour, by the number of players at the table. They are Jim Kilby's estimates.
PACE = {1: 209, 2: 139, 3: 105, 4: 84, 5: 70, 6: 60, 7: 52}
USUAL_PLAYERS = 5
EVENING_HOURS, BETS_BROUGHT = 3, 30


@dataclass(frozen=True, slots=True)
class Plan:
    bet: Fraction
    # None for someone who asks what to bring.
    bankroll: Fraction | None
    rounds: int
    players: int
    # Empty for a player who bets flat, and for one who asks for the best ramp of a `spread`.
    ramp: tuple[Fraction, ...] = ()
    in_money: bool = False
    spread: int | None = None
    # The lowest true count that is played, or 0 to play them all.
    play_from: int = 0
    # A percentage of the shoe, or None for what the rules deal.
    dealt: Fraction | None = None

    @property
    def counts(self) -> bool:
        return bool(self.ramp or self.spread)

    @property
    def pace(self) -> int:
        return PACE[self.players]

    @property
    def hours(self) -> float:
        return self.rounds / self.pace


def evening(bet: int) -> Plan:
    """The usual trip, for someone who asks what to bring."""
    return Plan(Fraction(bet), None, EVENING_HOURS * PACE[USUAL_PLAYERS], USUAL_PLAYERS)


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
