from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.amounts import halves
from game.engine.counting import others_seen
from game.engine.errors import MoveError
from game.engine.game_types import GameType
from game.engine.games import Game
from game.engine.moves import Move
from game.engine.replay import replay, stacked, taken_back
from game.engine.round import Round
from game.engine.rules import from_query
from tests.support.strategies import any_game, secrets_from, seeds, wander

game_types = st.sampled_from(GameType)


def on_table(state):
    return Counter(state.dealer) + Counter(card for hand in state.hands for card in hand.cards)


@given(game_types, any_game, seeds)
def test_no_card_appears_or_vanishes(game_type, rules, seed):
    for before, game in pairwise(wander(game_type, rules, seed)):
        assert Counter(game.shoe.order) == Counter(rules.deck * rules.decks)
        if game.round and game.round is not before.round:
            assert on_table(game.round) == Counter(game.round.cards)
            from_shoe = before.shoe.order[before.shoe.dealt :][: len(game.round.cards)]
            assert game.round.cards[: len(from_shoe)] == from_shoe


@given(game_types, any_game, seeds)
def test_no_half_chip_appears_or_vanishes(game_type, rules, seed):
    expected = halves(game_type.format.start)
    for before, game in pairwise(wander(game_type, rules, seed)):
        if game.rounds > before.rounds:
            expected += halves(game.round.net)
            assert game.round.net >= -game.round.staked
        elif before.broke:
            expected += halves(game_type.format.reload)
        assert halves(game.balance) == expected
        assert game.in_hand >= 0


@given(any_game, st.lists(st.sampled_from("A288T"), min_size=120, max_size=120), st.randoms())
def test_every_round_ends_and_takes_only_the_moves_on_offer(rules, ranks, chance):
    source = stacked([rank + "S" for rank in ranks])
    state = Round.deal(rules, 10, chance.choice([10, 15, 20, 35, 1000]), source)
    for _ in range(100):
        for move in set(Move) - set(state.legal):
            with pytest.raises(MoveError):
                state.play(move, source)
        if state.finished:
            break
        before, state = state, state.play(chance.choice(state.legal), source)
        assert taken_back(state) == before

    assert state.finished
    assert all(hand.outcome for hand in state.hands)
    assert len(state.hands) <= rules.hands
    assert replay(rules, 10, state.balance, state.cards, state.moves) == state


@given(any_game, seeds, st.integers(0, 5), st.randoms())
def test_a_shoe_that_runs_dry_goes_on_with_its_discards(rules, seed, left, chance):
    secrets = secrets_from(seed)
    game = Game.start(GameType.CHIPS, rules, secrets)
    shoe = replace(game.shoe, dealt=len(game.shoe.order) - left)
    game = replace(game, shoe=shoe).deal(5, secrets)
    while game.in_play:
        assert game.cards_left > 0 or len(game.in_play.cards) == left
        game = game.play(chance.choice(game.in_play.legal), secrets)

    cards = game.round.cards
    assert cards == (shoe.order[shoe.dealt :] + shoe.discards_shuffled())[: len(cards)]
    assert Counter(shoe.discards_shuffled()) == Counter(shoe.order[: shoe.dealt])
    assert game.ran_dry == (len(cards) > left)
    assert (game.shoe.dealt, game.shoe.secret != shoe.secret) == (0, True)


@given(any_game, seeds)
def test_only_cards_that_were_shown_are_seen(rules, seed):
    for game in wander(GameType.CHIPS, rules, seed):
        if (state := game.in_play) and not game.ran_dry:
            unseen = Counter(game.shoe.order) - Counter(game.seen)
            to_come = game.shoe.order[game.shoe.dealt + len(state.cards) :]
            assert unseen == Counter((*to_come, state.dealer[1]))
            known = len(state.hand.cards) + 1 + state.hand.from_split
            assert len(others_seen(game.seen, state.decision)) == len(game.seen) - known


@given(any_game)
def test_rules_read_back_from_their_address(rules):
    assert from_query(rules.stored) == rules
