import subprocess
import sys
import threading
from pathlib import Path

import pytest
from django.db import connection

from game.accounts.models import User
from game.accounts.pages import purging
from game.coach.models import Skill
from game.engine.game_types import GameType
from game.engine.rules import from_query
from game.records.models import Player, Round
from game.saves import play
from game.saves.preferences import Preferences
from tests.accounts.pages.books import counted, history_total, personal_rows
from tests.accounts.people import PAIR, PASSWORD, WIN, at, member, sign_in, signed_in_as
from tests.records.pages.pasts import lengthen, played
from tests.support.stacking import saves_of
from tests.support.visitor import Visitor

pytestmark = pytest.mark.django_db


def busy(visitor):
    """Has rounds, grades, practice and a hand in play."""
    visitor.open("/play/?game=chips").play(WIN, "stand", bet=25)
    visitor.open("/play/?game=points").play("TS 6D 3H TC KS", "hit")
    visitor.open(f"/review/{visitor.saved.id.hex}/").open().play(PAIR, "split")
    Skill.objects.create(player=Player.objects.latest("pk"), rules="rules=home", cell="hard 16 T")
    return visitor


@pytest.fixture
def others():
    busy(member("Bob"))
    busy(Visitor())
    return personal_rows()


@pytest.mark.parametrize("arrive", [Visitor, member])
def test_a_reset_starts_afresh_and_the_history_still_adds_up(others, arrive):
    visitor = busy(arrive())
    old_table = visitor.form("[value=stand]")
    with saves_of(visitor.session_key) as saves:
        saves.preferences = Preferences(keys=False)
        saves.choose(from_query("rules=home"))
        play.restart(saves, saves.game(GameType.CHIPS))
    assert "2 rounds" in visitor.open("/records/reset/").text()
    assert "records are reset" in visitor.press("#reset").text()
    theirs = {name: rows for name, rows in personal_rows().items() if rows != others[name]}
    assert set(theirs) <= {"accounts.User", "accounts.Session", "records.Player"}
    assert visitor.send(*old_table).play(WIN, "stand").balance == "110"
    assert history_total(visitor.saved.id) == 110
    with saves_of(visitor.session_key) as saves:
        assert counted(player=saves.player_id) == {"rounds": 1, "wins": 1}
        assert (saves.preferences.keys, saves.game(GameType.CHIPS).game.rules.named) == (
            False,
            "home",
        )


def test_a_reset_settles_a_choice_of_games_too():
    member().play(WIN)
    laptop = sign_in(Visitor().open().play(WIN))
    assert laptop.open("/records/reset/").press("#reset").open().moves == ["deal"]


def test_a_guest_wipes_everything(others):
    guest = busy(Visitor()).open("/records/wipe/")
    assert personal_rows() != others
    assert "wiped" in guest.press("#wipe").text()
    assert (personal_rows(), guest.session_key) == (others, "")


@pytest.mark.parametrize("name", ["reset", "wipe"])
def test_a_newcomer_has_nothing_to_erase(visitor, name):
    assert at(visitor.open(f"/records/{name}/").press(f"#{name}")) == "/records/"
    assert personal_rows() == {}


def test_wiping_is_no_way_round_the_password():
    ada = member().play(WIN, "stand")
    assert at(ada.send("/records/wipe/", ada.form("[value=deal]")[1])) == "/accounts/delete/"
    assert ada.open().balance == "110"


def test_deleting_takes_the_password_and_leaves_nothing(others):
    phone, laptop = busy(member()), sign_in(Visitor())
    User.objects.get(username="Ada").emailaddress_set.create(email="ada@example.org")
    for wrong in ("", "wrong", "\0", "9" * 10_000):
        assert phone.open("/accounts/delete/").press("#delete", password=wrong).text(".field-error")
    assert signed_in_as(laptop) == "Ada"
    assert "is deleted" in phone.press("#delete", password=PASSWORD).text()
    assert (personal_rows(), phone.session_key) == (others, "")
    assert signed_in_as(laptop) is None
    assert member().balance == "100"


@pytest.mark.parametrize(
    "path",
    ["/accounts/", "/accounts/delete/", "/accounts/password/change/", "/records/reset/"],
)
def test_private_pages_are_neither_cached_nor_indexed(path):
    ada = member().open(path)
    assert "no-store" in ada.response["Cache-Control"]
    assert ada.page.select_one("meta[name=robots]")["content"] == "noindex"


@pytest.mark.parametrize(
    "path", ["/accounts/delete/", "/accounts/logout/everywhere/", "/records/reset/"]
)
def test_another_site_cannot_send_these_forms(path):
    ada = member().play(WIN, "stand")
    assert ada.send(path, {"password": PASSWORD}).response.status_code == 403
    assert ada.open().balance == "110"


def on_disk(word):
    database = Path(connection.settings_dict["NAME"])
    files = database.parent.glob(f"{database.name}*")
    # In another process: closing the file here would drop this one's locks on it.
    search = (
        "import sys; word = sys.argv[1].encode();"
        "print(sum(open(file, 'rb').read().count(word) for file in sys.argv[2:]))"
    )
    return int(subprocess.check_output([sys.executable, "-c", search, word, *files]))


@pytest.mark.parametrize("rounds", [5, 1500])
@pytest.mark.parametrize("how", ["delete", "reset", "wipe"])
def test_nothing_erased_stays_in_the_database_or_its_files(transactional_db, how, rounds):
    name, phrase = f"Zebedee-{how}-{rounds}", f"a phrase to {how} {rounds}"
    visitor = Visitor().open() if how == "wipe" else member(name)
    saved = played(visitor.session_key, GameType.CHIPS, 5, phrase=phrase)
    lengthen(saved, rounds)
    secrets = [phrase, saved.game.shoe.secret, *[name] * (how == "delete")]
    in_files = connection.vendor == "sqlite"
    assert not in_files or all(map(on_disk, secrets))
    visitor.open("/accounts/delete/" if how == "delete" else f"/records/{how}/")
    assert at(visitor.press(f"#{how}", password=PASSWORD)) == "/records/"
    assert not visitor.page.select(".games li")
    for thread in threading.enumerate():
        if thread.name == "clearing":
            thread.join(60)
    assert not Round.objects.exists()
    assert Player.objects.count() == (how == "reset")
    assert not in_files or not any(map(on_disk, secrets))


def test_a_purge_finishes_what_a_stopped_server_left(visitor):
    lengthen(played(visitor.open().session_key, GameType.CHIPS, 5), 1500)
    visitor.open("/records/wipe/").press("#wipe")  # Never committed, so nothing is started.
    assert Round.objects.count() == 1500
    purging.purge()
    assert personal_rows() == {}
