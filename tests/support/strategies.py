"""Any rules, and any play under them, for property tests."""

import random
from itertools import count

from hypothesis import strategies as st

from game.engine.game_types import GameType
from game.engine.games import Game
from game.engine.rules import CHOICES, Rules

any_rules = st.builds(
    Rules, **{key: st.sampled_from(list(values.values())) for key, values in CHOICES.items()}
)
seeds = st.integers(0, 2**32)


def secrets_from(seed):
    numbers = count()
    return lambda: f"{seed:032x}{next(numbers):032x}"


def wander(game_type, rules, seed, steps=60):
    """Each state of a game played at random, with a liking for splits."""
    chance, secrets = random.Random(seed), secrets_from(seed)
    game = Game.start(game_type, rules, secrets)
    yield game
    for _ in range(steps):
        if game.over:
            return
        if state := game.in_play:
            liking = [6 if move == "split" else 1 for move in state.legal]
            game = game.play(chance.choices(state.legal, liking)[0], secrets)
        elif game.broke:
            game = game.reload()
        else:
            sizes = game_type.format.bets
            size = chance.choice([size for size in sizes if size <= game.balance])
            if game_type is GameType.CHIPS and not game.tapped:
                game = game.tap(size)
            else:
                game = game.deal(size, secrets)
        yield game
