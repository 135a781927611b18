import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine.game_types import GameType
from game.engine.games import Game
from game.records.writing import Bests
from game.saves.saved_game import SavedGame, UnreadableError, restored, stored
from game.saves.saves import SET_ASIDE, Saves
from game.table.shown_table import shown_table
from tests.support.strategies import any_rules, any_seating, seeds, wander, wander_with_company

game_types = st.sampled_from(GameType)
any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


@settings(max_examples=50)
@given(game_types, any_rules, seeds)
def test_stored_state_reads_back_equal(game_type, rules, seed):
    for revision, game in enumerate(wander(game_type, rules, seed)):
        saved = SavedGame(game, revision=revision, hinted=seed, counted=5, in_history=True)
        assert restored(json.loads(json.dumps(stored(saved)))) == saved


@settings(max_examples=30)
@given(any_seating, any_rules, seeds)
def test_a_game_with_company_reads_back_equal(seating, rules, seed):
    for saved in map(SavedGame, wander_with_company(seating, rules, seed)):
        assert restored(json.loads(json.dumps(stored(saved)))) == saved


@pytest.mark.long
@settings(max_examples=400)
@given(game_types, any_rules, seeds, st.data())
def test_a_damaged_game_is_unreadable_or_still_playable(game_type, rules, seed, data):
    *_, game = wander(game_type, rules, seed, steps=seed % 7)
    if seed % 3 == 0:
        *_, game = wander_with_company(data.draw(any_seating), rules, seed, 1 + seed % 7)
    form = stored(SavedGame(game))
    part = form["round"] if form["round"] and data.draw(st.booleans()) else form
    part[data.draw(st.sampled_from(sorted(part)))] = data.draw(st.integers(0, 500) | any_json)
    try:
        saved = restored(form)
    except UnreadableError as error:
        refusal = str(error)
    else:
        refusal = ""
        table = shown_table(saved, Bests(None, 0, 0))
        assert table.buttons or table.betting or saved.game.over or table.reload
    assert game.shoe.secret not in refusal


@given(any_json.filter(lambda data: data is not None))
def test_saves_of_any_other_shape_are_set_aside(data):
    saves = Saves(data)
    assert SET_ASIDE in saves.notices
    assert saves.data["set_aside"][0] is data


def test_one_unreadable_game_does_not_take_the_other_with_it():
    saves = Saves()
    for game_type in GameType:
        saves.put(SavedGame(Game.start(game_type)))
    saves.data["games"]["points"]["order"] = "?"
    again = Saves(saves.data)

    assert (again.game(GameType.POINTS), again.game(GameType.CHIPS)) == (
        None,
        saves.game(GameType.CHIPS),
    )
    assert again.data["set_aside"][0]["order"] == "?"
