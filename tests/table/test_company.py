import csv
import json
import re
from dataclasses import replace

import pytest

from game.advice import solution_cache
from game.advice.heavy_work import BusyError
from game.engine.cards import hi_lo
from game.engine.rules import STANDARD
from game.records.models import Record, Round
from game.table.views import play
from tests.accounts.people import sign_in, sign_up
from tests.support.company import bet, sit
from tests.support.visitor import Visitor

# Arc, two boxes of the player's and Bit. Arc hits 12 and busts, and Bit doubles 11.
DEAL = "TS 8H TC 6S 7D  2S 8D 9C 5H TD  KS"
SUITED = {"sides": ["pairs", "poker"]}


@pytest.fixture
def seated(visitor):
    return bet(sit(visitor, 2, 2, **SUITED), box_1=25, pairs_1=5, box_2=100, poker_2=5)


@pytest.fixture
def played(seated):
    """The eights stand and lose, by mistake. The 19 wins, and so does the pair."""
    return seated.play(f"{DEAL} 9S", "stand", "stand")


def test_a_newcomer_has_one_hand_and_no_circles(visitor):
    visitor.open("/play/?game=chips")

    assert not visitor.page.select(".box, .ring")
    assert visitor.page.select_one("#seat")["href"] == "/play/company/"
    assert not visitor.open("/play/?game=points").page.select("#seat, #company")


def test_computers_play_the_chart_within_the_players_own_request(seated):
    seated.play(f"{DEAL} 9S")
    arc, bit = (box["aria-label"] for box in seated.page.select(".box:not(.own)"))

    assert arc == "Arc, a computer: ten of spades, two of spades, king of spades. Bust 22. Lose."
    assert bit == "Bit, a computer: six of spades, five of hearts. Hard 11."
    assert seated.text(".message") == "Hand 1 of 2: hard 16 against a 7. Your move."
    assert seated.page.select_one(".asked")["aria-label"] == "Hand 1, to play"
    assert seated.balance == "865"
    assert not re.search("#TD|ten of diamonds", seated.response.text)

    assert seated.move("stand", "stand").saved.game.round.moves[-1] == "double"


def test_each_result_is_at_its_box_with_one_total(played):
    assert played.text(".own .outcome") == "Lose −25 Win +100"
    assert played.text(".disc b") == "Coloured pair: +60 No prize: −5"
    assert played.text(".message") == (
        "Dealer stands on 17. The side bets win 55: coloured pair. You win 130 in all."
    )
    assert (played.balance, played.text("#deal span").split(" Leaves")[0]) == (
        "1,130",
        "Deal again · 135",
    )
    assert played.move("deal").saved.game.round.boxes == Round.objects.first().steps()[0].boxes


def test_new_cards_land_in_dealing_order_and_are_read_out_box_by_box(seated):
    seated.stack(f"{DEAL} 9S").move("deal", htmx=True)
    steps = {
        card["aria-label"]: card["class"][2:]
        for card in seated.page.select(":is(.boxes, .dealer) .slides")
    }

    assert [steps[name] for name in ("ten of spades", "six of spades", "seven of diamonds")] == [
        ["b0"],
        ["b3"],
        ["b4"],
    ]
    assert steps["king of spades"] == ["b11"]
    assert seated.text("#announce").startswith(
        "Arc, a computer: ten of spades, two of spades, king of spades. Bust 22. "
        "Hand 1: eight of hearts, eight of diamonds. Hard 16. Perfect Pairs: Coloured pair. "
        "Hand 2: ten of clubs, nine of clubs. Hard 19. Bit, a computer:"
    )


def test_insurance_is_asked_of_each_own_box_and_of_no_computer(visitor):
    bet(sit(visitor, 2, 2), box_1=100, box_2=25).play("9 9 A 9 A 9 9 K 9 K")
    assert visitor.text(".message").startswith(
        "Hand 1 of 2. The dealer shows an ace. Insure for 50?"
    )

    assert visitor.move("insure").moves == ["decline", "even_money"]
    assert visitor.move("even_money").text(".message") == (
        "The dealer peeks and has blackjack. Insurance wins 100. You win 25 in all."
    )


def test_two_blackjacks_are_named(visitor):
    bet(sit(visitor, 2), box_1=100, box_2=100).play("A A 9 K K 9")

    assert visitor.text(".message") == "Blackjack on every hand of yours! You win 300 in all."


def test_the_next_chip_goes_on_a_box_that_was_played(visitor):
    bet(sit(visitor, 2), box_2=25).play("T 9 T 9", "stand").press("#chip-5")

    assert [box.bet for box in visitor.saved.game.ready_bets] == [0, 5]


def test_a_bust_beside_a_dealer_who_draws_for_others_is_told_truly(visitor):
    bet(sit(visitor, 1, 1, "last"), box_1=25).play("T T 6 T 6 T K 9", "hit")

    assert visitor.text(".message") == "You bust with 26. You lose 25."


def test_the_verdict_and_why_are_of_the_players_own_last_move(seated):
    seated.play(f"{DEAL} 9S", "stand", "surrender")

    assert seated.text(".remark").startswith("A mistake. Hard 19 against a 7: standing beats")
    assert "Surrender" in seated.open("/play/why/?game=chips&last").text(".aid .last-move")


def test_the_count_takes_in_every_card_face_up(seated):
    seated.press("#hints", counting="show").play(f"{DEAL} 9S")

    assert seated.text("#hi-lo").startswith("Count 0 ")
    assert seated.move("stand", "stand").text("#hi-lo").startswith("Count −1 ")


def test_the_review_adds_up_with_a_line_for_side_bets(played):
    played.open("/review/")
    names = [each.get_text() for each in played.page.select(".parts dt")]
    *parts, result = (
        float(each.get_text().replace("−", "-")) for each in played.page.select(".parts .figure")
    )

    assert names[:4] == ["The rules", "Side bets", "Your mistakes", "Luck"]
    assert parts[0] == pytest.approx(-0.0033026 * 125, abs=0.006)
    assert parts[1] == pytest.approx(-5 * 0.0611 - 5 * 0.0462, abs=0.006)
    assert (round(sum(parts), 2), result) == (130, 130)
    assert played.text("#outcome").endswith("You got 1 of 2 moves right.")
    assert played.text(".annals h3 span") == "Bet 25 and 100, with 5 on Perfect Pairs and 5 on 21+3"


def test_a_mistake_can_be_tried_again_and_practised_alone(played):
    played.open("/review/").open(played.page.select_one(".blunder a")["href"])
    assert played.text(".message") == "Hard 16 against a 7. Your move."

    played.open("/practice/?drill=mistakes")
    held = [card["aria-label"] for card in played.page.select(".hands .card")]
    assert held == ["eight of hearts", "eight of diamonds"]


def test_the_round_counts_once_by_the_players_own_net(played):
    record = Record.objects.get()

    assert (record.rounds, record.wins, record.losses, record.most_held) == (1, 1, 0, 1130)


def test_the_history_replays_the_whole_table(played):
    played.open(f"/records/games/{played.saved.id.hex}/")
    assert played.text(".entry .left") == "1,130"
    assert played.text(".company .who") == "Arc Bit"

    link = played.page.select_one(".entry .links a")["href"]
    assert played.open(f"{link}&format=json").response.json()["net"] == 130
    assert len(played.open(link).page.select(".box")) == 4


def test_both_exports_carry_boxes_and_side_bets(played):
    export = json.loads(b"".join(played.fetch("/records/export.json").streaming_content))
    text = b"".join(played.fetch("/records/rounds.csv").streaming_content).decode()
    (row,), (kept,) = csv.DictReader(text.splitlines()), export["rounds"]

    assert (kept["bet"], kept["net"], kept["moves"]) == (125, 130, ["stand", "stand"])
    assert (kept["all_moves"], kept["hinted"]) == (["hit", "stand", "stand", "double"], [False] * 2)
    assert [hand["box"] for hand in kept["hands"]] == [1, 2]
    assert [box["computer"] for box in kept["boxes"]] == [True, False, False, True]
    assert [(each["kind"], each["net"]) for each in kept["side_bets"]] == [
        ("pairs", 60),
        ("poker", -5),
    ]
    assert export["saved_games"][0]["seating"]["computers"] == 2
    assert (row["hands"], row["outcomes"]) == ("8H 8D | TC 9C", "lose | win")
    assert (row["box_bets"], row["side_bets_net"], row["balance_after"]) == (
        "25 | 100",
        "55",
        "1130",
    )
    assert row["computers_hands"] == "TS 2S KS | 6S 5H 9S"


def play_on(visitor):
    return visitor.move(next(m for m in ("decline", "stand", "deal") if m in visitor.moves))


def test_the_proof_names_who_held_each_card(seated):
    shoe = play_on(seated).saved.game.shoe.fingerprint
    while seated.saved.game.in_play:
        play_on(seated)
    seated.open("/play/shoe/?game=chips").send(*seated.form("[name=retire]"))

    holders = [each.get_text() for each in seated.page.select(".round li small:last-child")]
    assert holders[:10] == ["Arc", "You", "You", "Bit", "Dealer"] * 2
    assert shoe in seated.text()
    assert not seated.page.select(".fails")


def test_the_shoe_test_can_be_taken_at_a_full_table(visitor):
    visitor.open("/practice/count/shoe/").press("#begin-full").press("#chip-5")
    assert len(visitor.page.select(".box")) == 7

    while not visitor.page.select("#test-score"):
        if visitor.page.select("#check"):
            seen = [card for row in Round.objects.all() for card in row.card_list]
            visitor.press("#check", count=hi_lo(seen))
            assert visitor.text(".remark").startswith("Right.")
        play_on(visitor)

    right, asked = visitor.open("/practice/count/shoe/").text("#parts dd").split()[0:3:2]
    assert right == asked != "0"
    assert not visitor.open("/play/").page.select(".box")


@pytest.mark.parametrize(
    ("chips", "said"),
    [
        (
            {"pairs_2": 5},
            "That box is empty. Bet on it first, and then on its Perfect Pairs circle.",
        ),
        ({"box_2": 500, "poker_1": 5}, "That would make 1,005 in all, and you have 1,000 chips."),
        ({"box_3": 5}, "That circle is not on this table. Choose one that is."),
    ],
)
def test_a_chip_that_cannot_go_there_is_refused_and_the_rest_stay(visitor, chips, said):
    bet(sit(visitor, 2, **SUITED), box_1=500)
    for spot, chip in chips.items():
        staked = visitor.saved.game.ready_bet
        visitor.press("#undo", chip=chip, spot=spot.replace("_", "-"))

    assert visitor.text(".remark") == said
    assert visitor.saved.game.ready_bet == staked


def test_a_named_bet_must_be_covered_on_every_box(visitor):
    sit(visitor, 3).move("deal", bet="500")

    assert visitor.text(".remark").startswith("These bets come to 1,500, which is more than")
    assert visitor.balance == "1,000"


def test_an_eighth_box_is_refused_and_the_choices_stay(visitor):
    sit(visitor, 3, 5, "last", ["poker"])

    assert visitor.response.status_code == 400
    assert visitor.text("#error") == "That makes 8 boxes, and a table has only 7."
    checked = [
        each.get("id", each.get("value")) for each in visitor.page.select("[checked], [selected]")
    ]
    assert checked == ["hands-3", "computers-5", "last", "steady", "poker"]


def test_in_a_round_only_the_pace_changes(seated):
    seated.play(DEAL)

    assert sit(seated, 1).text("#error") == "Finish this round first."
    assert sit(seated, 2, 2, pace="real", **SUITED).page.select("#table.pace-real")


def test_a_switch_says_what_its_side_bet_costs_under_these_rules(visitor):
    assert "Perfect Pairs costs 6.11%" in visitor.open("/play/company/").text()

    visitor.open("/play/?game=chips&rules=double-deck")
    assert "Perfect Pairs costs 22.33%" in visitor.open("/play/company/").text()


def test_the_table_is_remembered_by_a_new_game_and_follows_the_account(played):
    played.open("/play/new/?game=chips").press("#start")
    sign_up(played)
    elsewhere = bet(Visitor().open("/play/?game=chips"), box_1=5).play("A 5 K 5")

    assert len(sign_in(elsewhere).open("/play/?game=chips").page.select(".box")) == 4


def test_computers_wait_for_a_chart_outside_the_lock(visitor, monkeypatch):
    def busy(rules, request):
        raise BusyError

    rules = replace(STANDARD, double="9-11", pairs="rank")
    bet(sit(visitor, 1, 1, "last"), box_1=5).stack("T 9 7 2 9 T 5", rules=rules)
    solution_cache.solution_for.cache_clear()
    with monkeypatch.context() as patch:
        patch.setattr(play, "solution_for", busy)
        assert visitor.move("deal").text(".remark") == play.STILL_LEARNING
        assert not visitor.saved.game.played

    assert visitor.move("deal").saved.game.round.moves == ("hit", "stand")


def test_a_round_given_up_at_a_full_table_still_adds_up(seated):
    game = seated.play(DEAL, "stand").saved.id.hex
    seated.open("/play/new/?game=chips")
    assert "you lose the 135 chips on the table" in seated.text(".notice")

    seated.press("#start").open(f"/review/{game}/")
    *parts, result = (
        float(each.get_text().replace("−", "-")) for each in seated.page.select(".parts .figure")
    )
    assert (round(sum(parts), 2), result) == (-135, -135)
    assert seated.open(f"/records/games/{game}/").text(".entry .left") == "865"


def test_a_table_set_up_as_a_guest_comes_along_to_an_account_with_none(visitor):
    sign_up(Visitor().open("/play/?game=chips"))

    assert len(sign_in(sit(visitor, 2, 3)).open("/play/?game=chips").page.select(".box")) == 5


def test_a_game_with_company_is_drawn_whole_where_one_of_two_must_be_kept(played):
    sign_up(played)
    guest = sign_in(bet(sit(Visitor(), 1, 6), box_1=5).play("T " * 16))

    assert [len(each.select(".box")) for each in guest.page.select(".candidate")] == [4, 7]
