"""What the records and the table say once a guest's games have met an account's."""

import pytest

from game.engine.game_types import GameType
from tests.accounts.people import LOSS, WIN, member, sign_in
from tests.records.pages.pasts import change, played
from tests.support.visitor import Visitor

CHIPS = "/play/?game=chips"

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("keep", "held"), [(0, "1,100"), (1, "975")])
def test_chips_over_time_ends_on_the_game_that_was_kept(keep, held):
    member().open(CHIPS).play(WIN, "stand", bet=100)
    laptop = sign_in(Visitor().open(CHIPS).play(LOSS, "stand", bet=25))
    laptop.press("[name=keep]", keep=laptop.page.select("[name=keep]")[keep]["value"])
    assert laptop.balance == held
    assert laptop.open("/records/").response.context["graphs"][0].lines[0].last == held


def test_it_does_so_when_the_kept_game_is_in_its_first_round():
    member().open(CHIPS).play(WIN, bet=100)
    laptop = sign_in(Visitor().open(CHIPS).play(LOSS, "stand", bet=25)).press("[name=keep]")
    assert laptop.open("/records/").response.context["graphs"][0].lines[0].last == "1,000"


def test_the_game_in_play_stays_on_the_first_page_of_records(visitor):
    chips = played(visitor.open().session_key, GameType.CHIPS, 2)
    for seed in range(11):
        points = played(visitor.session_key, GameType.POINTS, 1, seed=seed)
    games = visitor.open("/records/").response.context["games"]
    assert [game.id for game in games[:2]] == [points.id.hex, chips.id.hex]


def with_phrase(visitor, phrase):
    def add(game):
        shoe = game.shoe.fingerprint if game.shoe_is_undealt else game.next_fingerprint
        return game.add_phrase(shoe, phrase)

    change(visitor.open().session_key, add)
    return visitor


def test_a_guests_phrase_is_kept_if_the_account_has_played_nothing():
    member()
    laptop = sign_in(with_phrase(Visitor(), "seven seas"))
    assert laptop.saved.game.shoe.phrase == "seven seas"
    assert "will not be used" not in laptop.text()


def test_a_guests_phrase_that_gives_way_is_named():
    member().play(WIN, "stand")
    laptop = sign_in(with_phrase(Visitor(), "seven seas"))
    assert laptop.balance == "110"
    assert "Your phrase “seven seas” was for a shoe that made way" in laptop.text()


def test_so_is_the_accounts():
    with_phrase(member(), "green baize")
    laptop = sign_in(with_phrase(Visitor().open().play(WIN, "stand"), "seven seas"))
    assert "“green baize”" in laptop.text()
    assert "“seven seas” was for" not in laptop.text()
    assert laptop.saved.game.next_phrase == "seven seas"
