"""A round, read from the address that describes it."""

from dataclasses import dataclass
from typing import Any

from django.http import QueryDict

from game.engine.amounts import as_json
from game.engine.cards import Card, check_in_shoe
from game.engine.errors import BetError, CardError
from game.engine.moves import Move
from game.engine.notation import plain, read_amount, read_cards, read_moves, suited
from game.engine.round import Round, check_bet, replay, stacked, steps
from game.engine.rules import read_rules
from game.responses import says_yes

DEFAULTS = {"bet": "10", "balance": "1000"}


@dataclass(frozen=True, slots=True)
class Replay:
    """`steps` are the round as dealt and after each move; `unused` the cards left over."""

    steps: tuple[Round, ...]
    unused: tuple[Card, ...]

    @property
    def last(self) -> Round:
        return self.steps[-1]

    def has_cards_for(self, move: Move) -> bool:
        try:
            self.last.play(move, stacked(self.last.cards + self.unused))
        except CardError:
            return False
        return True

    def as_json(self) -> dict[str, Any]:
        state = self.last
        return {
            "finished": state.finished,
            "legal": sorted(state.legal),
            "dealer": state.dealer_shown,
            "net": as_json(state.net),
            "insurance": as_json(state.insurance),
            "hands": [
                {"cards": hand.cards, "bet": hand.bet, "outcome": hand.outcome}
                for hand in state.hands
            ],
        }


def read_replay(params: QueryDict) -> Replay:
    rules = read_rules(params)
    bet, balance = (
        read_amount(plain(params.get(name, "")) or default, name)
        for name, default in DEFAULTS.items()
    )
    if balance < 0:
        raise BetError("The balance cannot be less than nothing.")
    check_bet(bet, balance)
    typed, moves = read_cards(params.get("cards", "")), read_moves(params.get("moves", ""))
    if not typed:
        raise CardError("No cards were given. A round takes at least four.")
    # Surplus cards are ignored, so only those that are dealt must fit in the shoe.
    dealt = len(replay(rules, int(bet), balance, typed, moves).cards)
    cards = suited(typed[:dealt], rules.decks)
    check_in_shoe(cards, rules.decks)
    played = tuple(steps(rules, int(bet), balance, cards, moves))
    if says_yes(params, "given_up") and not played[-1].finished:
        played += (played[-1].forfeit(),)
    return Replay(played, typed[dealt:])
