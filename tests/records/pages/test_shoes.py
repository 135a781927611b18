import pytest

from game.engine.game_types import GameType
from game.engine.rules import HOME
from game.engine.shoe import fingerprint
from game.records import models
from tests.records.pages.pasts import (
    PHRASES,
    change,
    drawn,
    given_up,
    played,
    played_dry,
    run_script,
)


def open_shoe(visitor, name):
    return visitor.open(f"/records/shoes/{name}/").page


def retire(visitor):
    return change(visitor.session_key, lambda game: game.retire_shoe())


def test_the_secret_is_shown_once_the_shoe_is_retired_and_not_before(player):
    game = played(player.session_key, GameType.CHIPS, 3).game
    for path in ("/records/shoes/", f"/records/shoes/{game.shoe.fingerprint}/"):
        page = player.open(path).page
        assert "sealed" in player.text()
        assert game.shoe.secret not in str(page)
        assert not page.select(".order, pre, .card:not([aria-label='face-down card'])")
    retire(player)
    page = open_shoe(player, game.shoe.fingerprint)
    assert player.text("#shoe-secret") == game.shoe.secret
    assert game.next_secret not in str(page)


@pytest.mark.parametrize("phrase", ["", PHRASES[0], PHRASES[5], PHRASES[6]])
def test_own_rounds_are_marked_in_the_order_that_the_shared_address_gives(guest, phrase):
    shoe = played(guest.session_key, GameType.CHIPS, 8, phrase=phrase).game.shoe
    retire(guest)
    page = open_shoe(guest, shoe.fingerprint)
    assert (len(page.select(".holds")), len(page.select(".fails, .differs"))) == (2, 0)
    for row in models.Round.objects.all():
        marked = page.select_one(f"#round-{row.number}")
        assert drawn(marked) == list(row.card_list)
        dealers = [drawn(each)[0] for each in marked("li") if "Dealer" in each.text]
        assert dealers == list(row.steps()[-1].dealer)
    assert [int(each.small.text) for each in page.select(".order li")] == list(range(1, 313))
    shared = guest.client.get(page.select_one("[href^='/fair/?']")["href"] + "&format=json")
    assert shared.json()["cards"] == drawn(page.select_one(".order")) == list(shoe.order)


@pytest.mark.long
def test_a_shoe_that_ran_dry_goes_on_with_its_shuffled_discards(guest):
    played_dry(guest.session_key, "très sec")
    last = models.Round.objects.latest("number")
    page = open_shoe(guest, last.shoe_id)
    assert not page.select(".fails")
    assert "ran dry" in guest.text(f"#round-{last.number}")
    assert drawn(page.select_one(f"#round-{last.number}")) == list(last.card_list)
    extra = [drawn(each)[0] for each in page.select(".again")]
    assert len(extra) == last.place + len(last.card_list) - 52 > 0
    _, order, discards = run_script(page)
    assert order[last.place :] + discards[: len(extra)] == list(last.card_list)


def test_a_round_dealt_out_of_order_is_exposed(guest):
    shoe = played(guest.session_key, GameType.POINTS, 2).game.shoe
    guest.open().play("AS AH KS 7D", "even_money")
    retire(guest)
    page = open_shoe(guest, shoe.fingerprint)
    assert guest.text(".fails") == "The cards on record for round 3 are not those of this order."
    assert [run["id"] for run in page.select(".differs")] == ["round-3"]
    assert "AS AH KS 7D" in guest.text(".differs")


def test_a_changed_secret_is_exposed(guest):
    shoe = played(guest.session_key, GameType.POINTS, 1).game.shoe
    retire(guest)
    models.Shoe.objects.update(secret=fingerprint("another"))
    assert not open_shoe(guest, shoe.fingerprint).select(".holds")
    assert "does not give the fingerprint" in guest.text(".fails")


def test_a_round_given_up_is_marked_too(guest):
    shoe = played(guest.session_key, GameType.POINTS, 0).game.shoe
    assert change(guest.session_key, lambda game: game.deal()).game.in_play
    given_up(guest.session_key)
    page = open_shoe(guest, shoe.fingerprint)
    assert drawn(page.select_one("#round-1")) == list(shoe.order[:4])
    assert not page.select(".fails")


def test_a_shoe_retired_before_any_round_claims_nothing_of_rounds(guest):
    shoe = guest.saved.game.shoe
    retire(guest)
    page = open_shoe(guest, shoe.fingerprint)
    assert "no rounds" in guest.text(".lede")
    assert len(page.select(".checks li")) == 1
    assert drawn(page.select_one(".order")) == list(shoe.order)


def test_a_shoe_with_no_finished_round_is_found_at_the_table(guest):
    game = guest.saved.game
    for name in (game.shoe.fingerprint, game.next_fingerprint):
        assert guest.client.get(f"/records/shoes/{name}/").url == "/play/shoe/?game=points"


def test_shoes_are_paged_newest_first(guest):
    live = played(guest.session_key, GameType.POINTS, 1).game.shoe.fingerprint
    played(guest.session_key, GameType.CHIPS, 23, rules=HOME)
    pages = [guest.open(f"/records/shoes/?page={number}").page for number in (1, 2)]
    listed = [link["href"].split("/")[3] for page in pages for link in page.select(".whole")]
    rounds = models.Round.objects.filter(game__type=GameType.CHIPS).order_by("-number")
    assert listed == [live, *rounds.values_list("shoe", flat=True)]
    assert len(pages[0].select(".whole")) == 20


def test_from_a_phrase_at_the_table_to_the_proof(player):
    shown = player.open("/play/shoe/").page.select_one(".digest").text
    player.press("form:has([name=phrase]) button", phrase=PHRASES[0]).open().move("deal")
    while "deal" not in player.moves:
        player.move("decline" if "decline" in player.moves else "stand")
    page = player.open("/play/shoe/").press("#retire").page
    assert player.text("#shoe-fingerprint") == shown
    assert page.select_one("#shoe-phrase").text == PHRASES[0]
    [printed], order = run_script(page)
    dealt = list(models.Round.objects.get().card_list)
    assert (printed, order[: len(dealt)]) == (shown, dealt)
