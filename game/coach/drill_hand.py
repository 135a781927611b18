"""A round stopped at a decision, as a drill deals it. Its text is that of a /replay/ address."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl

from game.engine.amounts import BET_STEP, Amount, written
from game.engine.cards import Card, check_in_shoe
from game.engine.errors import MoveError
from game.engine.moves import Move
from game.engine.notation import read_amount, read_cards, read_moves, suited
from game.engine.round import Round, replay
from game.engine.rules import Rules

BET = 10
PLENTY = 100


@dataclass(frozen=True, slots=True)
class DrillHand:
    cards: tuple[Card, ...]
    moves: tuple[Move, ...] = ()
    balance: Amount = PLENTY

    @classmethod
    def of(cls, state: Round) -> "DrillHand":
        """The same decision for a drill's bet: what could not be afforded still cannot."""
        balance = state.balance * BET // state.bet // BET_STEP * BET_STEP
        return cls(state.cards, state.moves, min(balance, PLENTY))

    @classmethod
    def read(cls, params: Mapping[str, Any], rules: Rules) -> "DrillHand":
        cards = suited(read_cards(params.get("cards", "")), rules.decks)
        balance = read_amount(params.get("balance") or str(PLENTY), "balance")
        dealt = cls(cards, read_moves(params.get("moves", "")), balance)
        state = dealt.round(rules)
        check_in_shoe(state.cards, rules.decks)
        if state.finished:
            raise MoveError("That round is over, so there is no move to practise.")
        return cls(state.cards, state.moves, balance)

    @classmethod
    def restored(cls, query: str) -> "DrillHand":
        fields = dict(parse_qsl(query, keep_blank_values=True))
        balance = read_amount(fields["balance"], "balance")
        return cls(read_cards(fields["cards"]), read_moves(fields["moves"]), balance)

    @property
    def fields(self) -> dict[str, str]:
        return {
            "cards": ",".join(self.cards),
            "moves": ",".join(self.moves),
            "balance": written(self.balance, grouped=False),
        }

    @property
    def query(self) -> str:
        return "&".join(f"{name}={text}" for name, text in self.fields.items())

    def round(self, rules: Rules) -> Round:
        return replay(rules, BET, self.balance, self.cards, self.moves)
