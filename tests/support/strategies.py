"""Any rules, and any play under them, for property tests."""

import random
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count

from hypothesis import strategies as st

from game.engine.errors import BetError
from game.engine.game_types import GameType
from game.engine.games import Game
from game.engine.rules import CHOICES, RELATIVES, Rules
from game.engine.seating import SPOTS, Seat, Seating
from game.engine.side_bets import Side

any_rules = st.builds(
    Rules, **{key: st.sampled_from(list(values.values())) for key, values in CHOICES.items()}
)
any_relative = st.sampled_from(list(RELATIVES.values())).flatmap(
    lambda usual: st.builds(
        partial(replace, usual),
        **{
            key: st.sampled_from([CHOICES[key][word] for word in usual.choices(key)])
            for key in CHOICES
        },
    )
)
any_game = any_rules | any_relative
any_seating = st.integers(1, 3).flatmap(
    lambda hands: st.builds(
        Seating,
        st.just(hands),
        st.integers(0, 7 - hands),
        st.sampled_from(Seat),
        st.sampled_from([(), (Side.PAIRS,), (Side.POKER,), tuple(Side)]),
    )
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


def any_play(chance):
    """A chart with a liking for splits, and like any chart no cell for insurance."""

    def move(decision):
        liking = [6 if each == "split" else 1 for each in decision.moves]
        return None if decision.is_insurance else chance.choices(decision.moves, liking)[0]

    return move


def wander_with_company(seating, rules, seed, steps=60):
    chance, secrets = random.Random(seed), secrets_from(seed)
    game, chart = Game.start(GameType.CHIPS, rules, secrets).sit(seating), any_play(chance)
    spots = list(filter(seating.has, SPOTS.values()))
    for _ in range(steps):
        yield game
        with suppress(BetError):
            if state := game.in_play:
                game = game.play(
                    chart(state.decision) or chance.choice(state.legal), secrets, chart
                )
            elif game.broke:
                game = game.reload()
            elif game.ready_bet and chance.random() < 0.5:
                game = game.deal(None, secrets, chart)
            elif chance.random() < 0.1:
                game = chance.choice([game.undo, game.clear])()
            else:
                game = game.tap(chance.choice([5, 25, 100, 100]), chance.choice(spots))
