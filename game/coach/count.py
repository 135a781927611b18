"""What a counting player knows at one decision."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import floor

from game.display.words import signed
from game.engine.cards import Card, hi_lo
from game.engine.counting import others_seen, true_count
from game.engine.errors import CardError
from game.engine.moves import Decision, Move
from game.engine.round import Round
from game.engine.rules import Rules
from game.solver import Solution, best_move, move_values
from game.solver.indices import Indices
from game.solver.running_out import cards_out

# How far off a true count may be, with the decks left judged by eye.
DOUBT = 0.5


@dataclass(frozen=True, slots=True)
class Count:
    """`seen` is the other cards seen from this shoe: see `others_seen`."""

    rules: Rules
    decision: Decision
    seen: tuple[Card, ...]
    indices: Indices | None = None

    @classmethod
    def at(cls, state: Round, discards: tuple[Card, ...], indices: Indices | None) -> "Count":
        """`discards` are the cards of the shoe's earlier rounds."""
        discards_are_back = len(discards) + len(state.cards) > state.rules.shoe_size
        seen = state.shown if discards_are_back else (*discards, *state.shown)
        return cls(state.rules, state.decision, others_seen(seen, state.decision), indices)

    @property
    def true(self) -> Fraction:
        out = (*self.seen, *cards_out(self.decision))
        return true_count(hi_lo(out), self.rules.shoe_size - len(out))

    @property
    def rounded(self) -> str:
        """The true count as an index takes it."""
        return signed(floor(self.true))

    def values(self, solution: Solution) -> dict[Move, float]:
        """For the cards seen, or for a fresh shoe where this one may run dry."""
        return _values(self.rules, self.decision, self.seen) or solution.values(self.decision)

    def best(self, solution: Solution) -> Move:
        return best_move(self.values(solution))

    def index_move(self, solution: Solution, off_by: float = 0) -> Move | None:
        if self.indices is None:
            return None
        return self.indices.move(solution, self.decision, self.true + off_by)

    def index_moves(self, solution: Solution) -> set[Move | None]:
        """What the index may fairly be taken to call for."""
        return {self.index_move(solution, off_by) for off_by in (-DOUBT, 0, DOUBT)}

    def clear_index(self, solution: Solution, played: Move) -> Move | None:
        """Another move, if the index calls for it beyond doubt and the cards seen agree."""
        called_for, *doubts = self.index_moves(solution)
        if doubts or called_for is None:
            return None
        values = self.values(solution)
        return called_for if values[called_for] > values[played] else None


@lru_cache(maxsize=256)
def _values(rules: Rules, decision: Decision, seen: tuple[Card, ...]) -> dict[Move, float]:
    try:
        return move_values(rules, decision, seen) if seen else {}
    except CardError:
        return {}
