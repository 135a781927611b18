"""Every number in the guide, from the engine or the solver. Templates have it as `figures`."""

from functools import cached_property

from django.http import HttpRequest

from game.advice.charts import ShownChart, shown_chart
from game.advice.limits import charge
from game.advice.solutions import solution_for
from game.engine import games
from game.engine.amounts import Amount
from game.engine.cards import DECK, RANKS, SUITS, is_ace, value
from game.engine.games import Kind
from game.engine.rules import CUSTOM, Rules
from game.felt import words
from game.solver import blackjack_chance
from guide import needs
from guide.figures import chances, costly, long_run, plays, variations
from guide.figures.counting import INSURANCE_COUNT, Counting
from guide.figures.insurance import Insurance
from guide.figures.payouts import (
    BlackjackWins,
    KitchenRound,
    Payouts,
    blackjack_wins,
    kitchen_round,
    payouts,
)
from guide.stacking import BET


class Figures:
    """Each is worked out only if a chapter asks for it."""

    bet = BET
    ten_share = sum(value(card) == 10 for card in DECK) / len(DECK)
    card_values = [
        (rank + SUITS[place % len(SUITS)], "11 or 1" if is_ace(rank) else str(value(rank)))
        for place, rank in enumerate(RANKS[1:] + RANKS[0])
    ]
    likely = long_run.LIKELY
    unlucky = (1 - long_run.LIKELY) / 2
    insurance_count = INSURANCE_COUNT
    martingale = long_run.Martingale()
    points = {
        "start": games.START[Kind.POINTS],
        "rounds": games.POINTS_ROUNDS,
        "bets": games.POINTS_BETS,
        "smallest": games.SMALLEST_BET[Kind.POINTS],
        "rules": games.FIRST_RULES[Kind.POINTS],
    }
    chips = {
        "start": games.START[Kind.CHIPS],
        "reload": games.RELOAD,
        "sizes": games.CHIPS,
        "smallest": games.SMALLEST_BET[Kind.CHIPS],
        "rules": games.FIRST_RULES[Kind.CHIPS],
    }

    def __init__(self, rules: Rules, request: HttpRequest | None = None) -> None:
        self.rules = rules
        self._request = request
        self.solution = solution_for(rules, request)
        self.expectation = self.solution.expectation
        self.shoe_size = rules.decks * len(DECK)
        self.payout = words.payout(rules, Kind.CHIPS)
        self.blackjack_win: Amount = BET * rules.payout
        self.insurance = Insurance(rules)

    @property
    def blackjack_chance(self) -> float:
        return blackjack_chance(self.rules)

    @property
    def per_hundred(self) -> float:
        return 100 * BET * self.expectation

    @property
    def charts(self) -> list[ShownChart]:
        return [shown_chart(self.solution, cards, compact=True) for cards in self.solution.charts]

    @property
    def surrenders(self) -> list[str]:
        return plays.surrenders(self.solution.chart)

    @cached_property
    def finishes(self) -> dict[str, chances.Finish]:
        return chances.finishes(self.rules)

    @property
    def weak_busts(self) -> list[float]:
        return [self.finishes[up].bust for up in chances.WEAK]

    @property
    def strong_busts(self) -> list[float]:
        return [self.finishes[up].bust for up in chances.STRONG]

    @cached_property
    def other_soft17(self) -> dict[str, chances.Finish]:
        other = "hit" if self.rules.soft17 == "stand" else "stand"
        return chances.finishes(self.rules.changed("soft17", other))

    @cached_property
    def dealer_blackjacks(self) -> dict[str, float]:
        return chances.dealer_blackjacks(self.rules)

    @cached_property
    def bust_risks(self) -> dict[str, float]:
        return chances.bust_risks(self.rules)

    @cached_property
    def payouts(self) -> dict[str, Payouts]:
        return payouts(self.rules)

    @property
    def blackjack_wins(self) -> list[BlackjackWins]:
        return blackjack_wins(self.rules)

    @property
    def kitchen_round(self) -> KitchenRound:
        return kitchen_round()

    @property
    def evening(self) -> long_run.Stretch:
        """The shortest stretch, at the commonest table of a casino."""
        table = self.casinos["six_decks"]
        deviation = costly.figure(costly.deviation, table.rules)
        return long_run.stretches(table.expectation, deviation)[0]

    @property
    def stretches(self) -> list[long_run.Stretch]:
        self._charge(self.rules, solves=2)
        return long_run.stretches(self.expectation, costly.figure(costly.deviation, self.rules))

    @cached_property
    def counting(self) -> Counting:
        rules = needs.met(needs.dealing_on, self.rules)
        self._charge(rules, solves=4)
        own = rules == self.rules
        expectation = self.expectation if own else variations.table(rules).expectation
        return Counting(rules, expectation, costly.figure(costly.deviation, rules))

    @cached_property
    def sets(self) -> dict[str, variations.Table]:
        return variations.ready_made()

    @property
    def compared(self) -> variations.Comparison:
        """The ready-made sets, and the reader's own if they are Custom."""
        own = (
            [] if self.rules.key in self.sets else [variations.Table(self.rules, self.expectation)]
        )
        return variations.Comparison([*self.sets.values(), *own])

    @cached_property
    def casinos(self) -> dict[str, variations.Table]:
        return variations.casino_tables()

    @property
    def effects(self) -> list[variations.Effect]:
        return variations.effects()

    @cached_property
    def effect(self) -> dict[str, dict[str, float]]:
        return variations.effects_by_rule()

    @property
    def peek_alone(self) -> float:
        return variations.peek_alone()

    def _charge(self, rules: Rules, solves: int) -> None:
        """The costly figures of the ready-made sets are known before anyone asks."""
        if rules.key == CUSTOM:
            charge(self._request, solves)
