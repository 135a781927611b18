"""Rounds dealt from a deck that is arranged in advance."""

from collections.abc import Sequence
from functools import cache

from game.engine.cards import Card
from game.engine.game_types import GameType
from game.engine.moves import Move
from game.engine.notation import read_cards, suited
from game.engine.replay import stacked
from game.engine.round import Round
from game.engine.rules import Rules
from game.engine.shoe import shuffled
from game.engine.variant import BLACKJACK, Variant

BET = 10
BALANCE = GameType.CHIPS.format.start

_REST = shuffled(1, "The rest of the deck, for a reader who plays on past the arranged cards.")


@cache
def deck(top: str, game: Variant = BLACKJACK) -> Sequence[Card]:
    """A whole deck with these on top: player, up card, player, hole card, then the draws."""
    cards = suited(read_cards(top), Rules(decks=1))
    return (*cards, *(card for card in _REST if card in game.deck and card not in cards))


def played(rules: Rules, top: str, moves: str = "", bet: int = BET) -> Round:
    """A move is made only if it is on offer, so that one list of them serves under all rules."""
    source = stacked(deck(top, rules.variant))
    state = Round.deal(rules, bet, BALANCE, source)
    for move in map(Move, moves.split()):
        if move in state.legal:
            state = state.play(move, source)
    return state
