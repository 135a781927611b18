import pytest

from game.accounts.models import User
from game.records.models import Round
from tests.accounts.pages.books import check_books, counted
from tests.accounts.people import LOSS, PAIR, WIN, at, member, sign_in
from tests.support.stacking import saves_of
from tests.support.visitor import Visitor

CHOOSE = "/accounts/choose/"
OWN, BROUGHT = (f".candidate:nth-of-type({n}) button" for n in (1, 2))


@pytest.fixture
def phone(db):
    """Signed in, with 110 points and a split in play."""
    return member().play(WIN, "stand").play(PAIR, "split")


@pytest.fixture
def laptop(phone):
    """Has just signed in with 90 points and 50 of them in play."""
    return sign_in(
        Visitor().open().play(LOSS, "stand").play("9S 5D 7H QD", bet=50), next="/records/"
    )


def test_both_games_are_shown_with_what_is_at_stake(laptop):
    assert at(laptop) == CHOOSE
    own, brought = (laptop.text(f".candidate:nth-of-type({n})") for n in (1, 2))
    assert own.startswith("Saved in your account")
    assert "its 20 points" in own
    assert brought.startswith("Played as a guest")
    assert "its 50 points" in brought


def test_no_hidden_card_or_secret_is_shown(laptop):
    page = laptop.response.content.decode()
    assert "#5D" in page
    with saves_of(laptop.session_key) as saves:
        secrets = [saved.game.shoe.secret for saved in (saves.game(saves.active), *saves.waiting)]
    assert [hidden for hidden in ("#QD", "#TC", "#2D", *secrets) if hidden in page] == []
    assert "no-store" in laptop.response["Cache-Control"]


def test_both_stay_stored_until_the_choice_is_made_on_any_device(phone, laptop):
    laptop.open("/accounts/").press("#sign-out")
    assert at(phone.open()) == at(sign_in(Visitor())) == CHOOSE
    assert counted() == {"rounds": 2, "wins": 1, "losses": 1}
    check_books(User.objects.get())


@pytest.mark.parametrize(("button", "balance", "lost"), [(OWN, "90", -50), (BROUGHT, "40", -20)])
def test_the_round_given_up_is_lost_once(phone, laptop, button, balance, lost):
    form = laptop.form(button)
    assert laptop.send(*form).send(*form).balance == balance == phone.open().balance
    assert "stand" in laptop.moves
    assert Round.objects.get(forfeited=True).net == lost
    assert counted() == {"rounds": 3, "wins": 1, "losses": 2}
    check_books(User.objects.get())


def test_a_game_that_has_moved_on_is_shown_again_before_it_is_given_up(phone, laptop):
    phone.client.post(*phone.form("[value=stand]"))
    assert "moved on" in laptop.press(BROUGHT).text()
    assert (at(laptop), Round.objects.filter(forfeited=True).count()) == (CHOOSE, 0)


@pytest.mark.parametrize("keep", ["", "\0", "0" * 32, "9" * 10_000], ids=len)
def test_junk_chooses_nothing(laptop, keep):
    assert len(laptop.press(OWN, keep=keep).page.select(".candidate")) == 2


def test_a_third_game_joins_the_choice(laptop):
    tablet = sign_in(Visitor().open().play(WIN, "stand", bet=100))
    assert tablet.press(".candidate:nth-of-type(3) button").balance == "200"
    assert Round.objects.filter(forfeited=True).count() == 2
    check_books(User.objects.get())


def test_each_game_type_is_chosen_in_turn(db):
    ada, guest = member(), Visitor().open()
    for player, cards in ((ada, WIN), (guest, LOSS)):
        player.play(cards, "stand").open("/play/?game=chips").play(cards, "stand", bet=25)
    assert "points game" in sign_in(guest).text("h1")
    assert "chips game" in guest.press(OWN).text("h1")
    assert guest.press(BROUGHT).balance == "975"
    assert guest.open("/play/?game=points").balance == "110"
    check_books(User.objects.get())


def test_an_unreadable_waiting_game_does_not_block_the_table(laptop):
    with saves_of(laptop.session_key) as saves:
        saves.data["waiting"], saves.changed = ["garbled"], True
    assert "set aside" in laptop.open(CHOOSE).text()
    assert at(laptop) == "/play/"


def test_a_guest_has_nothing_to_choose(visitor):
    assert at(visitor.open(CHOOSE)) == "/accounts/login/"
