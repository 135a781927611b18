"""All that the solver can say of one decision, as numbers."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import HttpRequest

from game.advice.solution_cache import values_with_seen
from game.engine.cards import Card
from game.engine.hand import Outcome
from game.engine.moves import Decision, Move
from game.engine.rules import Rules
from game.engine.settlement import showdown
from game.solver import Solution, best_move, bust_chance, dealer_odds, ten_in_hole
from game.solver.dealer import finished_hands
from game.solver.ranking import ranked


@dataclass(frozen=True, slots=True)
class Prospects:
    """`values` has the best move first. Before insurance, `dealer` holds "blackjack" alone."""

    rules: Rules
    decision: Decision
    seen: tuple[Card, ...]
    values: dict[Move, float]
    dealer: dict[str, float]
    bust: float | None
    played: Move | None = None

    @property
    def best(self) -> Move:
        return next(iter(self.values))

    @property
    def second(self) -> Move | None:
        return next(iter(list(self.values)[1:]), None)

    @property
    def rival(self) -> Move | None:
        """What the best move is held against: the player's own, or else the next best."""
        return self.second if self.played in (None, self.best) else self.played

    def standing(self, outcome: Outcome) -> float:
        """The chance that standing ends so."""
        dealers = finished_hands(self.rules)
        return sum(
            chance
            for finish, chance in self.dealer.items()
            if showdown(self.rules, self.decision.hand, dealers[finish]) is outcome
        )


def prospects(
    solution: Solution,
    decision: Decision,
    seen: Sequence[Card] = (),
    request: HttpRequest | None = None,
) -> Prospects:
    """Raises `CardError` if the `seen` cards leave a shoe that cannot finish the round."""
    rules = solution.rules
    values = values_with_seen(rules, decision, seen, request) if seen else solution.values(decision)
    other_half = decision.cards[:1] if decision.from_split else ()
    out = (*decision.cards, *other_half, *seen)
    if decision.is_insurance:
        dealer = {"blackjack": ten_in_hole(rules, out)}
    else:
        dealer = dealer_odds(rules, decision.up, out)
    bust = bust_chance(rules, decision, seen) if Move.HIT in decision.moves else None
    best_first = {move: values[move] for move in ranked(values)}
    return Prospects(rules, decision, tuple(seen), best_first, dealer, bust)


def by_the_chart(solution: Solution, decision: Decision) -> Move:
    """Insurance has no cell, so there it is the best move from a fresh shoe."""
    return solution.chart_move(decision) or best_move(solution.values(decision))
