"""Spanish 21 and Free Bet at the table, and what stays blackjack."""

import pytest

from game.engine.rules import RELATIVES
from game.engine.shoe import shuffled
from game.records.models import Round, Shoe
from tests.friends.tables import people
from tests.records.pages.test_fair import run_script
from tests.support.visitor import Visitor

SPANISH, FREE_BET = RELATIVES.values()


def seated(visitor, key, game="points"):
    visitor.open(f"/play/rules/?game={game}").press(f"#play-{key}")
    return visitor


@pytest.mark.parametrize(
    ("key", "cards", "moves", "said", "balance"),
    [
        ("spanish", "6S 5 7S K 8S", ["hit"], "6-7-8 in spades wins 3×! You win 30.", "130"),
        ("spanish", "K 6 6 5 5", ["hit"], "You have 21, which wins at once. You win 10.", "110"),
        ("spanish", "A A K K", [], "It beats the dealer’s too. You win 15.", "115"),
        ("spanish", "2 9 3 K 6 3", ["hit", "double", "rescue"], "keep half. You lose 10.", "90"),
        ("free-bet", "T 6 9 T 6", ["stand"], "Dealer has 22, which pushes every hand", "100"),
        ("free-bet", "6 T 5 9 K", ["double"], "You win 20.", "120"),
        ("free-bet", "6 T 5 9 2", ["double"], "You lose 10.", "90"),
    ],
)
def test_the_felt_says_what_happened(visitor, key, cards, moves, said, balance):
    seated(visitor, key).play(cards, *moves)
    assert said in visitor.text(".message")
    assert visitor.balance == balance
    assert Round.objects.get().rules == f"rules={key}"


def test_the_felt_states_the_rules_and_a_double_may_be_rescued(visitor):
    seated(visitor, "spanish").play("5 9 6 K 3", "double")
    assert "No 10s Your 21 always wins" in visitor.text(".lettering")
    assert visitor.moves == ["rescue", "stand"]
    assert visitor.text("#move-rescue small") == "keep half"
    assert "rescue the double and lose 10" in visitor.text(".message")
    visitor.open("/play/hint/")
    assert visitor.page.select_one("#hint-rescue").has_attr("checked")
    assert visitor.text(".grid.rescue .current .sr") == "Your hand: Rescue"


def test_a_free_stake_is_told_from_the_players_own(visitor):
    seated(visitor, "free-bet").play("9 7 9 T K 8")
    assert visitor.text("#move-split .free") == "free"
    assert not visitor.page.select("#move-double .free")
    visitor.move("split", "stand")
    assert [visitor.text(f".hand:nth-child({n}) .staked") for n in (1, 2)] == [
        "10 in play",
        "10 free",
    ]
    assert visitor.balance == "90"
    assert "on a free hand" in visitor.open("/play/hint/").text("#aid-title")
    assert visitor.text(".grid .current .sr") == "Your hand: Hit"
    visitor.open("/play/").stack("K").move("hit")
    assert visitor.text(".outcome b") == "Win +10 Lose 0"


def test_side_bets_leave_with_blackjack_and_company_stays(visitor):
    visitor.open("/play/company/").press("#sit", computers="3", pairs="on")
    seated(visitor, "spanish", "chips")
    assert (visitor.saved.game.seating.computers, visitor.saved.game.seating.sides) == (3, ())
    visitor.open("/play/company/").press("#sit", poker="on")
    assert visitor.text("#error") == "Spanish 21 has no side bets."


def test_a_spanish_shoe_is_proved_from_its_48_cards(visitor):
    seated(visitor, "spanish", "chips").press("[name=chip]").move("deal")
    while "deal" not in visitor.moves:
        visitor.move("decline" if "decline" in visitor.moves else "stand")
    seated(visitor, "standard", "chips")
    shoe = Shoe.objects.get(relative="spanish", rounds__isnull=False)
    page = visitor.open(f"/records/shoes/{shoe.fingerprint}/").page
    order = list(shuffled(6, shoe.secret, deck=SPANISH.deck))
    assert len(order) == 288
    assert order[:4] == list(Round.objects.get().card_list[:4])
    assert run_script(page) == [[shoe.fingerprint], order]
    link = next(a["href"] for a in page.select("a") if "secret=" in a["href"])
    assert visitor.fetch(f"{link}&format=json").json()["cards"] == order


def test_the_count_waits_for_blackjack(visitor):
    visitor.open("/play/").press(".preferences button", counting="show")
    seated(visitor, "free-bet").play("T 9 9 T", "stand")
    assert "for blackjack alone" in visitor.text(".felt")
    assert Round.objects.get().counted == 0


@pytest.mark.parametrize(
    "page",
    ["/daily/", "/challenge/new/", "/practice/count/tray/?seed=1", "/course/rehearsal/"],
)
def test_what_stays_blackjack_says_so(visitor, page):
    said = seated(visitor, "spanish").open(page).text("main")
    assert visitor.response.status_code == 200
    assert "Spanish 21" in said
    assert "blackjack" in said[said.index("Spanish 21") - 100 :][:250]


def test_a_challenge_cannot_be_a_relative(visitor):
    seated(visitor, "spanish").open("/challenge/new/")
    action, form = visitor.form("#make", name="Ana")
    token = form["csrfmiddlewaretoken"]
    visitor.send(action, {"name": "Ana", "rules": "spanish", "csrfmiddlewaretoken": token})
    assert visitor.response.status_code == 400
    assert "always blackjack" in visitor.text("#error")


def test_friends_share_a_free_bet_table(db):
    host = people.make(visitor=seated(Visitor(), "free-bet"))
    guest = people.join(host, "Bo")
    people.stack(host, "5 T 6 6 9 T K 6")
    people.bet(guest, host)
    people.look(host).move("double")
    assert people.seats(guest, "hands")["Ana"][0] | {"cards": ""} == {
        "cards": "",
        "bet": 10,
        "outcome": None,
        "free": 10,
    }
    assert "10 free" in people.look(guest).text(".felt")
    guest.move("stand")
    assert people.state(host)["played"][0]["nets"] == [0, 0]
    assert "Dealer has 22" in guest.text(".message")


def test_a_rescued_box_is_not_shown_as_a_plain_loss(visitor):
    visitor.open("/play/company/").press("#sit", computers="1")
    seated(visitor, "spanish", "chips").press("[name=chip][value='25']")
    visitor.stack("5 5 9 6 6 K 3 3").move("deal", "double", "rescue")
    assert visitor.text(".box .given-up span") == "Rescued Rescued"
