import pytest

from game.accounts.models import Session, User
from game.accounts.pages import signing_in
from game.coach.models import Skill
from game.engine.game_types import GameType
from game.engine.rules import from_query
from game.records.models import Game, Player, Record, Round, Shoe
from game.saves import play
from game.saves.preferences import Preferences
from tests.accounts.pages.books import check_books, counted
from tests.accounts.people import (
    LOSS,
    PAIR,
    PASSWORD,
    WIN,
    at,
    member,
    sign_in,
    sign_up,
    signed_in_as,
)
from tests.support.stacking import saves_of
from tests.support.visitor import Visitor

pytestmark = pytest.mark.django_db


def finish(visitor):
    """Win 10, then lose 100 and 10: out of points."""
    return (
        visitor.open().play(WIN, "stand").play(LOSS, "stand", bet=100).play(LOSS, "stand", bet=10)
    )


def chips(visitor):
    return visitor.open("/play/?game=chips").press("[name=chip][value='25']")


def test_a_split_hand_follows_the_player_to_another_device(visitor):
    chips(visitor).play(PAIR, "split")
    felt = sign_up(visitor).text(".hands")
    laptop = sign_in(Visitor().open())
    assert laptop.text(".hands") == felt
    assert laptop.move("stand", "stand").balance == "1,050" == visitor.open().balance
    check_books(User.objects.get())


def test_the_session_keeps_nothing_of_the_guest(visitor):
    secret = visitor.open().play(WIN).saved.game.shoe.secret
    sign_up(visitor)
    assert not Session.objects.filter(session_data__contains=secret).exists()
    assert not Session.objects.exclude(player_id=None).exists()
    assert Player.objects.get().user == User.objects.get()


def test_bests_go_by_the_larger_and_counts_are_added_once(visitor):
    finish(member())
    visitor.open().play(WIN, "stand").play("AS 9D KH 8C").play("TS 9D 9H TC", "stand")
    sign_in(visitor).open("/accounts/").press("#sign-out")
    assert sign_in(visitor).balance == "125"
    record = Record.objects.get()
    assert (record.best_total, record.most_held, record.longest_streak) == (0, 125, 2)
    assert (record.games, record.blackjacks) == (1, 1)
    assert counted() == {"rounds": 6, "wins": 3, "pushes": 1, "losses": 2}
    check_books(User.objects.get())


def test_a_finished_game_makes_way_and_stays_in_the_history(visitor):
    member().play(PAIR, "split")
    assert "stand" in sign_in(finish(visitor)).moves
    assert (Game.objects.get(finished=True).rounds.count(), Game.objects.count()) == (3, 2)
    check_books(User.objects.get())


@pytest.mark.parametrize("unplayed_is_the_guests", [True, False])
def test_an_unplayed_game_makes_way_and_its_shoes_can_still_be_checked(unplayed_is_the_guests):
    ada, guest = chips(member()), chips(Visitor())
    unplayed, played = (guest, ada) if unplayed_is_the_guests else (ada, guest)
    with saves_of(unplayed.session_key) as saves:
        saved = saves.game(GameType.CHIPS)
        play.advance(saves, saved, saved.game.change_rules(from_query("rules=home")))
    played.play(WIN, "stand")
    assert sign_in(guest).balance == "1,025"
    assert Shoe.objects.filter(game__ended_at__isnull=False).exclude(retired_at=None).count() == 2
    check_books(User.objects.get())


def test_games_of_different_types_both_stay(visitor):
    member().play(WIN, "stand")
    assert sign_in(chips(visitor).play(LOSS, "stand")).balance == "975"
    assert visitor.open("/play/?game=points").balance == "110"


def test_a_table_that_was_only_looked_at_does_not_hide_the_hand_in_play(visitor):
    member().play(PAIR, "split")
    assert "stand" in sign_in(visitor.open("/play/?game=chips")).moves


def test_a_guests_settings_come_along_unless_the_account_has_its_own():
    member()
    for brought in (Preferences(hints=True), Preferences(keys=False)):
        guest = Visitor().open()
        with saves_of(guest.session_key) as saves:
            saves.preferences = brought
        with saves_of(sign_in(guest).session_key) as saves:
            assert saves.preferences == Preferences(hints=True)


def test_practice_comes_along(visitor):
    visitor.open().play(WIN)
    Skill.objects.create(player=Player.objects.get(), rules="rules=standard", cell="hard 16 T")
    sign_up(visitor)
    assert Skill.objects.get().player.user.username == "Ada"


def test_an_unreadable_game_is_set_aside_in_the_account(visitor):
    with saves_of(visitor.open().session_key) as saves:
        saves.data["games"]["points"], saves.changed = "garbled", True
    assert "set aside" in sign_up(visitor).text()
    with saves_of(visitor.session_key) as saves:
        assert saves.data["set_aside"] == ["garbled"]


def test_a_failure_half_way_leaves_the_guest_whole(visitor, monkeypatch):
    member()
    key = visitor.open().play(WIN, "stand").session_key
    with monkeypatch.context() as broken:
        broken.setattr(signing_in, "_bring", None)
        with pytest.raises(TypeError):
            sign_in(visitor)
    assert (signed_in_as(visitor), visitor.session_key) == (None, key)
    assert counted(player__user=None) == {"rounds": 1, "wins": 1}
    assert sign_in(visitor).balance == "110"
    check_books(User.objects.get())


def test_an_account_deleted_during_the_sign_in_takes_nothing_with_it(visitor, monkeypatch):
    member()
    visitor.open().play(WIN, "stand")

    def delete(adapter, request, user, **kwargs):
        User.objects.all().delete()

    monkeypatch.setattr(signing_in.Adapter, "pre_login", delete)
    assert "just been deleted" in sign_in(visitor, password=PASSWORD).text()
    assert visitor.open().balance == "110"


def test_the_device_that_is_behind_catches_up():
    phone = member().play(WIN)
    laptop = sign_in(Visitor())
    phone.move("stand")
    assert "moved on" in laptop.move("stand", htmx=True).text()
    assert (laptop.balance, Round.objects.count()) == ("110", 1)


def test_a_stranger_can_neither_see_nor_move_a_game():
    ada = member().play(LOSS, "stand").play(WIN)
    saved = ada.saved
    for stranger in (member("Bob"), Visitor().open()):
        stranger.move("deal", id=saved.id.hex, revision=saved.revision)
        assert (at(stranger), stranger.balance) == ("/play/", "100")
        for path in (f"/review/{saved.id.hex}/", f"/records/games/{saved.id.hex}/"):
            assert ada.open(path).response.status_code == 200
            assert stranger.open(path).response.status_code == 404
    assert ada.saved == saved


def test_an_account_adds_two_queries_to_a_move(visitor, django_assert_max_num_queries):
    """Its user and its saves are read, and the saves are written in place of the session."""
    visitor.open().play("2S 9D 3H 8C 2D 2C")
    with django_assert_max_num_queries(99) as as_guest:
        visitor.move("hit", htmx=True)
    queries = len(as_guest)
    sign_up(visitor)
    with django_assert_max_num_queries(queries + 2):
        visitor.move("hit", htmx=True)
    assert "Hard 9" in visitor.text()
