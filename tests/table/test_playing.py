from fractions import Fraction

import pytest

from tests.support.stacking import saves_of

WIN, LOSS = "T 9 T 9", "T T 8 T"


@pytest.fixture
def table(visitor):
    return visitor.open()


@pytest.fixture
def chips(visitor):
    return visitor.open("/play/?game=chips")


def test_a_first_visit_is_a_standard_points_game_ready_to_deal(table):
    assert (table.balance, table.moves) == ("100", ["deal"])
    assert table.text(".house") == "Standard rules"
    assert table.text(".shoe") == "Shuffled 312 cards left"
    assert table.page.select_one("[name=bet][checked]")["value"] == "10"
    assert "Dealer stands on soft 17" in table.text(".arc")


@pytest.mark.parametrize("htmx", [False, True])
@pytest.mark.parametrize(
    ("cards", "moves", "balance", "message"),
    [
        ("T 6 T T 8", "stand", "110", "Dealer busts with 24. You win 10."),
        ("T 9 6 9 T", "hit", "90", "You bust with 26. You lose 10."),
        ("T 9 8 9", "stand", "100", "You both have 18: a push. You break even."),
        ("T T 8 T", "stand", "90", "Dealer’s 20 beats your 18. You lose 10."),
        ("6 9 5 9 T", "double", "120", "Your 21 beats the dealer’s 18. You win 20."),
        ("T T 6 9", "surrender", "95", "You surrender and keep half. You lose 5."),
        ("A 9 K 9", "", "115", "Blackjack! It wins 1.5×. You win 15."),
        ("9 K 9 A", "", "90", "The dealer peeks and has blackjack. You lose 10."),
        ("A A K 9", "even_money", "110", "You take the sure win. You win 10."),
        ("8 9 8 9 T A", "split stand stand", "110", "Dealer stands on 18. You win 10 in all."),
        (
            "9 A 9 K",
            "insure",
            "100",
            "The dealer peeks and has blackjack. Insurance wins 10. You break even.",
        ),
    ],
)
def test_every_result_says_why(table, cards, moves, balance, message, htmx):
    table.play(cards, *moves.split(), htmx=htmx)
    assert (table.balance, table.text(".message")) == (balance, message)


def test_every_hand_shows_its_total(table):
    table.play("8 6 8 T A 9", "split", "stand")
    assert table.text(".total b") == "Shows 6 Soft 19 Hard 17"
    assert table.text(".active .total b") == "Hard 17"


def test_the_table_says_when_the_dealer_peeks(table):
    assert "The dealer peeks: no blackjack." in table.play("9 K 9 5").text(".message")


def test_a_move_that_cannot_be_afforded_is_not_offered_and_the_table_says_why(table):
    assert table.page.select_one("#bet-100.thin")
    assert not table.page.select_one("#bet-50.thin")
    table.play("8 6 8 T", bet="100")
    assert table.moves == ["hit", "stand", "surrender"]
    assert "A double or split takes 100 more; you have 0." in table.text(".message")


def test_without_javascript_a_move_is_post_redirect_get(table):
    assert table.move("deal").response.redirect_chain == [("/play/?game=points", 303)]


def test_a_round_waits_while_the_other_game_is_played(table):
    table.play("8 6 8 T 3", "split")
    table.open("/play/?game=chips").press("#chip-25").play(WIN, "stand")
    assert table.balance == "1,025"
    assert table.open("/").text("h1") == "Your hand is waiting"
    assert table.open("/play/?game=points").text(".total b") == "Shows 6 Hard 11 Hard 8"


def test_the_closing_screen_marks_only_a_new_best(table):
    table.stack(rounds=19).play(WIN, "stand")
    assert "110 points" in table.text(".plaque")
    assert (table.text(".ribbon"), table.moves) == ("", [])

    table.press("#again")
    assert (table.balance, table.text(".progress")) == ("100", "Round 1 of 20 Best 110")
    table.stack(rounds=19).play(WIN, "stand")
    assert table.text(".plaque")
    assert not table.text(".ribbon")
    table.press("#again").stack(rounds=19).play(WIN, "stand", bet=20)
    assert table.text(".ribbon") == "New personal best"


def test_going_broke_sets_no_best_to_beat(table):
    table.play("T 9 7 T", "stand", bet=100).press("#again")
    assert table.text("#to-beat") == "No best yet"
    assert not table.stack(rounds=19).play(WIN, "stand").text(".ribbon")


def test_the_closing_screen_leads_with_the_play_and_keeps_the_last_verdict(table):
    table.play(WIN, "stand").stack(rounds=19).play("T 6 9 9 T", "hit")
    assert table.text(".plaque .score") == "50% accuracy"
    assert "1 of 2 moves right. 2 rounds are too few to say how lucky you were." in table.text(
        ".plaque"
    )
    assert "A mistake. Standing beats hitting" in table.text(".plaque .last")
    assert "I got 1 of 2 moves right" in table.text("#shared")


def test_the_points_game_has_no_betting_talk(table):
    pages = [table.text("main"), table.play("A A K 9").text("main")]
    pages += [table.open(f"/play/{aid}/").text("main") for aid in ("hint", "why", "help", "new")]
    words = set(" ".join(pages).lower().replace(".", " ").replace(",", " ").split())
    assert not words & {"bet", "bets", "pays", "money", "wager"}


def test_chips_are_tapped_undone_cleared_and_dealt_again(chips):
    chips.press("#chip-100").press("#chip-25").press("#chip-5").press("#undo")
    assert chips.text(".message") == "Your bet: 125."
    chips.press("#clear").press("#chip-5").play("A 9 K 9")
    assert chips.balance == "1,007.5"
    assert chips.text("#deal").startswith("Deal again · 5")


def test_deal_with_no_chips_tapped_asks_for_one(chips):
    assert chips.move("deal").text(".remark") == "Choose a chip to place your bet first."


def test_a_last_bet_that_is_now_too_much_is_asked_for_again(chips):
    chips.press("#chip-500").press("#chip-100").play(LOSS, "stand")
    assert "Choose a new amount" in chips.text(".remark")


def test_the_free_reload(chips):
    chips.stack(balance=Fraction(15, 2)).press("#chip-5").play(LOSS, "stand")
    assert (chips.balance, chips.press("#reload").balance) == ("2.5", "1,002.5")


@pytest.mark.parametrize("htmx", [False, True])
@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({"bet": "0"}, "at least 5"),
        ({"bet": "-5"}, "at least 5"),
        ({"bet": "1005"}, "more than the balance"),
        ({"bet": "12"}, "multiple of 5"),
        ({"bet": "<i>x"}, "“<i>x” is not a number"),
        ({"bet": "9" * 5000}, "too large"),
        ({"move": "hit"}, "Deal first"),
        ({"move": "fold"}, "“fold” is not a move"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(chips, sent, cause, htmx):
    before = chips.press("#chip-5").saved
    chips.press("#deal", htmx, **sent)
    assert cause in chips.text(".remark")
    assert (chips.response.status_code, chips.saved) == (200, before)


def test_a_move_not_on_offer_changes_nothing(table):
    before = table.play("T 9 6 9").saved
    assert "split only two cards" in table.press("#move-hit", move="split").text(".remark")
    assert "Finish this round" in table.press("#move-hit", move="deal").text(".remark")
    assert table.saved == before


def test_a_resent_form_counts_once(table):
    form = table.play("2 9 3 9 2 2").form("#move-hit")
    table.send(*form).send(*form)
    assert table.saved.game.round.moves == ("hit",)
    assert not table.text(".remark")
    assert "moved on" in table.send(form[0], form[1] | {"move": "stand"}).text(".remark")


def test_a_retry_after_a_lost_reply_gets_the_first_ones_outcome(table):
    form = table.play("6 6 5 T T").form("#move-stand")
    first = table.send(*form, htmx=True).text(".message, .remark")
    assert "A mistake" in first
    assert table.send(*form, htmx=True).text(".message, .remark") == first


def test_starting_a_new_game_twice_starts_one(table):
    form = table.play(WIN, "stand").open("/play/new/").form("#start")
    started = table.send(*form).saved.id
    assert (table.send(*form).saved.id, table.text(".remark")) == (started, "")


def test_a_form_from_an_earlier_game_is_stale_though_its_revision_matches(table):
    form = table.form("#deal")
    table.open("/play/new/").press("#start").send(*form)
    assert not table.saved.game.played


def test_a_move_without_its_csrf_token_is_refused(table):
    assert table.press("#deal", csrfmiddlewaretoken="").response.status_code == 403


def test_an_unreadable_game_is_set_aside_and_the_player_told(table):
    with saves_of(table.session_key) as saves:
        saves.data["games"]["points"]["balance"], saves.changed = "lots", True
    assert "set aside" in table.open().text(".remark")
    with saves_of(table.session_key) as saves:
        assert saves.data["set_aside"][0]["balance"] == "lots"
    assert table.play(WIN, "stand").balance == "110"


@pytest.mark.parametrize(("bet", "said"), [("50", "Too little was left"), ("10", "")])
def test_aces_that_cannot_afford_to_split_again_say_so(visitor, bet, said):
    visitor.open("/play/?resplit_aces=yes").play("A 6 A T A 9 5", "split", bet=bet)
    assert ("Too little was left" in visitor.text(".felt")) == bool(said)
    assert ("split" in visitor.moves) == (not said)


def test_the_round_counter_moves_on_when_the_felt_is_cleared(chips):
    chips.press("#chip-5").play(WIN, "stand")
    assert (chips.text(".progress b"), chips.press("#chip-5").text(".progress b")) == (
        "Round 1",
        "Round 2",
    )
