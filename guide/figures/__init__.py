"""Every number in the guide, from the engine or the solver. Templates have it as `figures`."""

from functools import cached_property

from django.http import HttpRequest

from game.advice.charts import ShownChart, shown_chart
from game.advice.heavy_work import charge
from game.advice.insurance import Insurance
from game.advice.solution_cache import solution_for
from game.display.vocabulary import CHIPS
from game.engine.amounts import Amount
from game.engine.cards import DECK, RANKS, SUITS, is_ace, value
from game.engine.game_types import GameType
from game.engine.rules import CASINO_TABLES, READY_MADE, STANDARD, Rules
from game.solver import blackjack_chance, dealer_odds, round_deviation
from game.solver.long_run import Martingale, Stretch, stretch
from guide.figures import chances, strategy, variations
from guide.figures.bargain import Bargain
from guide.figures.company import Company
from guide.figures.counting import Counting
from guide.figures.evening import Evening
from guide.figures.figure_cache import figure, is_known
from guide.figures.habits import Habits
from guide.figures.payouts import BlackjackWins, Payouts, blackjack_wins, kitchen_round, payouts
from guide.figures.relatives import Relatives
from guide.figures.side_bets import SideBets
from guide.required_rules import EVEN_MONEY
from guide.stacked_decks import BET

STRETCHES = (100, 1_000, 10_000, 100_000)
LIKELY = 0.9


class Figures:
    """Each is worked out only if a chapter asks for it."""

    bet = BET
    ten_share = sum(value(card) == 10 for card in DECK) / len(DECK)
    card_values = [
        (rank + SUITS[place % len(SUITS)], "11 or 1" if is_ace(rank) else str(value(rank)))
        for place, rank in enumerate(RANKS[1:] + RANKS[0])
    ]
    relatives = Relatives()
    likely = LIKELY
    unlucky = (1 - LIKELY) / 2
    points, chips = GameType.POINTS.format, GameType.CHIPS.format
    martingale = Martingale(chips.smallest_bet, chips.start)
    # These are the same under any rules.
    kitchen_round = staticmethod(kitchen_round)
    effects = staticmethod(variations.effects)
    effect = staticmethod(variations.effects_by_rule)
    peek_alone = staticmethod(variations.peek_alone)
    short_blackjack = staticmethod(variations.short_blackjack)

    def __init__(self, rules: Rules, request: HttpRequest | None = None) -> None:
        self.rules = rules
        self._request = request
        self.solution = solution_for(rules, request)
        self.expectation = self.solution.expectation
        self.payout = CHIPS.payout(rules)
        self.blackjack_win: Amount = BET * rules.payout
        self.insurance = Insurance(rules, BET)
        self.even_money_offered = EVEN_MONEY.is_met(rules)
        self.side_bets = SideBets(rules, self.expectation)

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
        return strategy.surrenders(self.solution.chart)

    @cached_property
    def finishes(self) -> dict[str, chances.Finish]:
        return chances.finishes(self.rules)

    @property
    def weak_busts(self) -> list[float]:
        return [self.finishes[up].bust for up in chances.WEAK]

    @property
    def strong_busts(self) -> list[float]:
        return [self.finishes[up].bust for up in chances.STRONG]

    @property
    def other_dealer(self) -> Rules:
        return self.rules.changed("soft17", "hit" if self.rules.soft17 == "stand" else "stand")

    @cached_property
    def other_soft17(self) -> dict[str, chances.Finish]:
        return chances.finishes(self.other_dealer)

    @cached_property
    def dealer_blackjacks(self) -> dict[str, float]:
        return {up: dealer_odds(self.rules, up, after_peek=False)["blackjack"] for up in "TA"}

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
    def evening(self) -> Stretch:
        """The shortest stretch, at the commonest table of a casino."""
        table = self.casinos["vegas"]
        return _stretch(table.rules, table.expectation, STRETCHES[0])

    @property
    def stretches(self) -> list[Stretch]:
        if self.rules not in READY_MADE.values() and not is_known(round_deviation, self.rules):
            charge(self._request, solves=2)
        return [_stretch(self.rules, self.expectation, rounds) for rounds in STRETCHES]

    @cached_property
    def counting(self) -> Counting:
        rules = self.rules if self.rules.can_be_counted else STANDARD
        return Counting(rules, self._request)

    @cached_property
    def company(self) -> Company:
        return Company(self.solution)

    @cached_property
    def night_out(self) -> Evening:
        return Evening(self.solution)

    @cached_property
    def bargain(self) -> Bargain:
        return Bargain(self.rules)

    @cached_property
    def habits(self) -> Habits:
        return Habits(self.rules)

    @cached_property
    def sets(self) -> dict[str, variations.Table]:
        return {key: variations.table(rules) for key, rules in READY_MADE.items()}

    @property
    def compared(self) -> variations.Comparison:
        """The ready-made sets, and the reader's own if those are none of them."""
        own = (
            []
            if self.rules.named in self.sets
            else [variations.Table(self.rules, self.expectation)]
        )
        return variations.Comparison([*self.sets.values(), *own])

    @cached_property
    def casinos(self) -> dict[str, variations.Table]:
        return {key: variations.table(rules) for key, rules in CASINO_TABLES.items()}


def _stretch(rules: Rules, expectation: float, rounds: int) -> Stretch:
    """In whole chips, with the ends of its range to the nearest ten."""
    exact = stretch(expectation, figure(round_deviation, rules), BET, rounds, LIKELY)
    low, high = (round(round(end, -1)) for end in (exact.low, exact.high))
    return exact._replace(mean=round(exact.mean), low=low, high=high)
