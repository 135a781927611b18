"""Seeded games, played straight into the history."""

import random
from dataclasses import replace

from game.advice.solution_cache import solution_for
from game.engine.boxes import Box
from game.engine.game_types import GameType
from game.engine.games import Game
from game.engine.rules import CLASSIC, STANDARD
from game.saves import play
from game.saves.saved_game import SavedGame
from game.solver import best_move
from tests.support.stacking import saves_of
from tests.support.strategies import secrets_from


def values(state):
    return solution_for(state.rules).values(state.decision)


def best(state):
    return best_move(values(state))


def worst(state):
    return min(values(state), key=values(state).get)


def by_the_chart(state):
    return solution_for(state.rules).chart_move(state.decision) or best(state)


def careless(seed, errors=0.2):
    chance = random.Random(seed)
    return lambda state: chance.choice(state.legal) if chance.random() < errors else best(state)


def play_game(
    session_key, choose, rounds=20, game_type=GameType.POINTS, rules=STANDARD, seed=1, bet=None
):
    """Start a game and play it. Returns it as saved, and each decision with the move made."""
    secrets, decisions = secrets_from(seed), []
    with saves_of(session_key) as saves:
        saves.active = game_type
        saves.put(saved := SavedGame(Game.start(game_type, rules, secrets)))
        while saved.game.rounds < rounds and not saved.game.over:
            game = saved.game
            if state := game.in_play:
                decisions.append((state, choose(state)))
                after = game.play(decisions[-1][1], secrets)
            elif game.broke:
                after = game.reload()
            else:
                after = game.deal(
                    bet if bet and bet <= game.balance else game_type.format.smallest_bet, secrets
                )
            saved = play.advance(saves, saved, after)
    return saved, decisions


def prefer(visitor, **changes):
    with saves_of(visitor.session_key) as saves:
        saves.preferences = replace(saves.preferences, **changes)
    return visitor


def player_of(visitor):
    with saves_of(visitor.session_key) as saves:
        return saves.player()


def sit_at(visitor, game_type=GameType.CHIPS, rules=CLASSIC):
    """Put a new game on the table."""
    with saves_of(visitor.open().session_key) as saves:
        saves.active = game_type
        saves.put(SavedGame(replace(Game.start(game_type, rules), last_bets=(Box(10),))))
    return visitor.open()
