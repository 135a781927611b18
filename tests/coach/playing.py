"""Seeded games, played straight into the history."""

import random
from dataclasses import replace

from game.advice.solution_cache import solution_for
from game.engine.formats import Kind
from game.engine.games import Game
from game.engine.rules import CLASSIC, STANDARD
from game.seat import play
from game.seat.saved import SavedGame
from game.solver import best_move
from tests.support.stacking import seat_of
from tests.support.strategies import secrets_from


def values(state):
    return solution_for(state.rules).values(state.decision)


def best(state):
    return best_move(values(state))


def worst(state):
    return min(values(state), key=values(state).get)


def by_the_chart(state):
    return solution_for(state.rules).chart_move(state.decision) or best(state)


def careless(seed, slips=0.2):
    chance = random.Random(seed)
    return lambda state: chance.choice(state.legal) if chance.random() < slips else best(state)


def play_game(session_key, choose, rounds=20, kind=Kind.POINTS, rules=STANDARD, seed=1, bet=None):
    """Start a game and play it. Returns it as saved, and each decision with the move made."""
    secrets, decisions = secrets_from(seed), []
    with seat_of(session_key) as seat:
        seat.active = kind
        seat.put(saved := SavedGame(Game.start(kind, rules, secrets)))
        while saved.game.rounds < rounds and not saved.game.over:
            game = saved.game
            if state := game.in_play:
                decisions.append((state, choose(state)))
                after = game.play(decisions[-1][1], secrets)
            elif game.broke:
                after = game.reload()
            else:
                after = game.deal(
                    bet if bet and bet <= game.balance else kind.format.smallest_bet, secrets
                )
            saved = play.advance(seat, saved, after)
    return saved, decisions


def prefer(visitor, **changes):
    with seat_of(visitor.session_key) as seat:
        seat.preferences = replace(seat.preferences, **changes)
    return visitor


def player_of(visitor):
    with seat_of(visitor.session_key) as seat:
        return seat.player()


def sit_at(visitor, kind=Kind.CHIPS, rules=CLASSIC):
    """Put a new game on the table."""
    with seat_of(visitor.open().session_key) as seat:
        seat.active = kind
        seat.put(SavedGame(replace(Game.start(kind, rules), last_bet=10)))
    return visitor.open()
