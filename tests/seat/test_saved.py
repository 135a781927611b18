import json

from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine.games import Game, Kind
from game.records.writing import Bests
from game.seat.saved import SavedGame, UnreadableError, restored, stored
from game.seat.seat import SET_ASIDE, Seat
from game.table.shown_table import shown_table
from tests.support.strategies import any_rules, seeds, wander

kinds = st.sampled_from(Kind)
any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


@settings(max_examples=50)
@given(kinds, any_rules, seeds)
def test_stored_state_reads_back_equal(kind, rules, seed):
    for turn, game in enumerate(wander(kind, rules, seed)):
        saved = SavedGame(game, turn=turn, hinted=seed, counted=5, in_history=True)
        assert restored(json.loads(json.dumps(stored(saved)))) == saved


@settings(max_examples=400)
@given(kinds, any_rules, seeds, st.data())
def test_a_damaged_game_is_unreadable_or_still_playable(kind, rules, seed, data):
    *_, game = wander(kind, rules, seed, steps=seed % 7)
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
def test_a_seat_of_any_other_shape_is_set_aside(data):
    seat = Seat(data)
    assert SET_ASIDE in seat.notices
    assert seat.data["set_aside"][0] is data


def test_one_unreadable_game_does_not_take_the_other_with_it():
    seat = Seat()
    for kind in Kind:
        seat.put(SavedGame(Game.start(kind)))
    seat.data["games"]["points"]["order"] = "?"
    again = Seat(seat.data)

    assert (again.game(Kind.POINTS), again.game(Kind.CHIPS)) == (None, seat.game(Kind.CHIPS))
    assert again.data["set_aside"][0]["order"] == "?"
