"""A table for friends in the engine: seats, bets, the clock and a tournament."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine.errors import GameError
from game.engine.friends_table import betting, dealing, seating
from game.engine.friends_table.seat import Plan, Seat
from game.engine.friends_table.tournament import computers_bet, standings
from game.engine.moves import Move
from game.engine.notation import read_cards, suited
from game.engine.rules import STANDARD, Rules
from game.friends.tables.stored import restored, stored
from tests.support.strategies import any_play, any_rules, seeds


def standing(decision):
    return None if decision.is_insurance else Move.STAND


class Evening:
    """Every shoe is all nines but for what is `stacked`, so each round is a push of 18s."""

    def __init__(self, people="a b", computers="", length=0):
        seats = [Seat(key) for key in people.split()]
        self.table = seating.opened(STANDARD, length, seats, computers.split(), seats[0].key)
        self.now = 1000.0
        self.stack("")

    def stack(self, cards):
        shoe, cards = self.table.shoe, suited(read_cards(cards), Rules())
        order = (*shoe.order[: shoe.dealt], *cards, *["9S"] * 312)[:312]
        self.table = replace(self.table, shoe=replace(shoe, order=order))
        return self

    def do(self, action, *arguments):
        self.table = dealing.go_on(action(self.table, *arguments), self.now, standing)
        return self

    def wait(self, seconds):
        self.now += seconds
        return self.do(lambda table: table)

    def bet(self, keys, amount=None):
        for key in keys.split():
            self.do(betting.place, key, amount)
        return self

    def stand(self):
        while self.table.turn:
            self.do(dealing.move, self.table.turn, Move.STAND)
        return self

    def give(self, **chips):
        for key, amount in chips.items():
            self.table = self.table.put(replace(self.table.seat(key), chips=amount))
        return self

    @property
    def boxes(self):
        return " ".join(f"{box.name}{box.bet}" for box in self.table.round.boxes)

    @property
    def seats(self):
        return " ".join(seat.key + "?" * seat.away for seat in self.table.seats)


def test_the_first_round_waits_for_the_host_however_long_and_then_for_twenty_seconds():
    game = Evening("a b c").bet("b").wait(100)
    assert (game.table.round, game.table.due) == (None, None)
    assert game.bet("a").wait(19.9).table.round is None
    assert game.wait(0.1).boxes == "a10 b10"


@pytest.mark.parametrize(
    "going", [lambda t: replace(t, host_gone=True), lambda t: seating.leave(t, "a")]
)
def test_once_the_host_has_gone_anyones_bet_starts_it(going):
    assert Evening().bet("b").do(going).wait(20).boxes == "b10"


def test_later_rounds_come_twenty_seconds_after_the_first_bet_or_when_all_have_bet():
    game = Evening("a b c").bet("c b a").stand().wait(500)
    assert game.table.number == 1
    assert game.bet("b").wait(15).bet("c").wait(4).table.number == 1
    assert game.wait(1).boxes == "b10 c10"


def test_a_bet_is_the_chips_tapped_or_else_the_last_or_ten_and_no_more_than_is_held():
    game = Evening("a").do(betting.tap, "a", 100).do(betting.tap, "a", 25).bet("a")
    assert game.boxes == "a125"
    assert game.stand().bet("a").boxes == "a125"
    assert game.stand().give(a=Fraction(85, 2)).bet("a").boxes == "a40"
    assert Evening("a").give(a=Fraction(15, 2)).bet("a").boxes == "a5"


@pytest.mark.parametrize(
    ("amount", "cause"),
    [
        (0, "5 to 500"),
        (505, "5 to 500"),
        (-10, "5 to 500"),
        (12, "multiple of 5"),
        (400, "you have 300"),
    ],
)
def test_a_bet_out_of_range_is_refused(amount, cause):
    with pytest.raises(GameError, match=cause):
        Evening().give(a=300).bet("a", amount)


def test_the_clock_declines_insurance_and_stands_and_twice_running_is_away():
    game = Evening().stack("9 9 A 7 9 7").bet("a b").wait(29.9)
    assert game.table.turn == "a"
    assert (game.wait(0.1).table.turn, game.seats) == ("b", "a b")
    game.do(dealing.move, "b", Move.DECLINE).wait(30)
    assert (game.table.round.moves, game.seats) == (("decline", "decline", "stand"), "a? b")
    assert "".join(game.table.how) == "cuc"
    assert game.table.due is None
    assert game.wait(9999).stand().bet("b").boxes == "b10"


def test_a_button_between_two_timeouts_keeps_a_seat_from_being_away():
    game = Evening().bet("a b").wait(30).stand().do(seating.stir, "a").bet("b").wait(20)
    assert (game.boxes, game.seats) == ("b10", "a b")


def test_after_hours_with_no_request_only_one_turn_is_lost():
    game = Evening("a b c").bet("a b c").wait(9999)
    assert (game.table.turn, game.table.due) == ("b", game.now + 30)


@pytest.mark.parametrize("computers", ["", "u v w x y z"])
def test_one_person_has_no_clock_until_another_comes_even_to_wait_for_a_seat(computers):
    game = Evening("a", computers).bet("a").wait(9999)
    assert (game.table.turn, game.table.due) == ("a", None)
    assert game.do(seating.sit, "b").wait(30).table.played == 1
    assert game.table.seat("b")


def test_a_newcomer_takes_a_free_seat_then_a_computers_then_an_absent_ones_and_then_watches():
    game = Evening("a b c d e", "x").bet("a b c d e").do(seating.sit, "f").do(seating.sit, "g")
    assert (game.seats, game.boxes) == ("a b c d e x f", "a10 b10 c10 d10 e10 x10")
    assert game.stand().seats == "a b c d e g f"
    game.give(c=700).do(seating.sit, "h")
    for _ in range(2):
        assert game.table.seat("h") is None
        game.bet("a b d e f g").wait(20).stand()
    assert game.seats == "a b h d e g f"
    assert game.do(seating.sit, "c").do(seating.leave, "b").table.seat("c").chips == 700


def test_whoever_leaves_in_mid_round_is_paid_first_and_whoever_is_removed_is_not_waited_for():
    game = Evening("a b c").stack("T T T 7 T T T T").bet("a b c").do(seating.leave, "b")
    assert game.do(seating.leave, "a", Plan.GO).table.turn == "b"
    assert (game.stand().seats, game.table.anyone("b").chips, game.table.anyone("a")) == (
        "c",
        1010,
        None,
    )


def test_at_an_open_table_the_broke_reload_and_computers_do_so_by_themselves():
    game = Evening("a", "x").give(a=5, x=5).stack("T T T 7 7 T").bet("a").stand()
    with pytest.raises(GameError, match="out of chips"):
        game.bet("a")
    game.do(betting.reload, "a")
    assert [(seat.chips, seat.reloads) for seat in game.table.seats] == [(1000, 1)] * 2
    with pytest.raises(GameError, match="fewer than 5"):
        game.do(betting.reload, "a")


def test_each_box_pays_for_its_own_doubles():
    game = Evening().give(a=15).stack("5 5 6 6 6 T").bet("a b")
    with pytest.raises(GameError, match="takes 10 more, and you have 5"):
        game.do(dealing.move, "a", Move.DOUBLE)
    game.do(dealing.move, "a", Move.STAND).do(dealing.move, "b", Move.DOUBLE)
    assert [seat.chips for seat in game.table.seats] == [25, 1020]


def test_a_tournament_closes_its_seats_bets_five_for_the_absent_and_moves_the_first_box_on():
    game, dealt = Evening("a b c", length=10), []
    for _ in range(4):
        dealt.append(game.bet("a b").wait(20 * (not game.table.in_play)).boxes)
        game.do(seating.stir, "c").do(seating.sit, "late").stand()
    assert dealt == ["a10 b10 c5", "b10 c5 a10", "c5 a10 b10", "a10 b10 c5"]
    assert game.give(b=Fraction(5, 2)).bet("a c").boxes == "c10 a10"
    assert game.stand().bet("a c").boxes == "a10 c10"


@pytest.mark.parametrize("mid_hand", [False, True])
def test_someone_who_is_out_can_start_the_clock_on_the_last_person_who_is_not(mid_hand):
    game = Evening(length=10).bet("a b").stand().give(b=0).bet("a" * mid_hand).wait(9999)
    assert (game.table.played, game.table.due) == (1, None)
    with pytest.raises(GameError, match="who is out"):
        game.do(dealing.hurry, "a")
    assert game.do(dealing.hurry, "b").wait(30).wait(30).wait(9999).table.played == 2
    for _ in range(8):
        game.do(dealing.hurry, "b").wait(30)
    assert game.table.finished


def test_walking_off_stands_the_hand_and_a_tournament_keeps_the_seat():
    assert Evening().bet("a b").do(seating.walk_off, "a").stand().seats == "b"
    assert Evening(length=10).bet("a b").do(seating.walk_off, "a").stand().seats == "a? b"


def test_removing_a_seat_does_not_cost_the_next_its_turn_to_be_first():
    game = Evening("a b c", length=10).bet("a b c").stand().do(seating.leave, "a", Plan.GO)
    assert game.bet("b c").boxes == "b10 c10"


def test_a_tournament_ends_after_its_last_round_or_its_last_person_and_retires_its_shoe():
    game = Evening("a b", length=10)
    secret = game.table.shoe.secret
    for _ in range(10):
        assert not game.table.finished
        game.bet("a b").stand()
    assert (game.table.finished, game.table.retired) == (True, secret)
    assert [place for place, _ in standings(game.table)] == [1, 1]
    early = Evening("a", "x", length=10).give(a=10).stack("T T T 7 T T").bet("a").stand()
    assert (early.table.finished, early.table.played) == (True, 1)


@pytest.mark.parametrize(
    ("chips", "rival", "played", "bet"),
    [
        (1000, 1000, 0, 50),
        (1000, 1400, 0, 225),
        (1000, 1400, 9, 450),
        (1000, 3000, 9, 500),
        (Fraction(85, 2), 1000, 5, 40),
        (1400, 1000, 0, 50),
        (1400, 1000, 9, 395),
        (1020, 1000, 0, 15),
        (Fraction(2005, 2), 1000, 9, 5),
    ],
)
def test_a_computer_bets_by_the_standings_and_not_by_a_hidden_bet(chips, rival, played, bet):
    game = Evening("a b", "x", length=10).give(x=chips, a=rival, b=5)
    table = replace(game.table, played=played, seats=game.table.seats[::2])
    for each in table, betting.place(table, "a", 500):
        assert computers_bet(each, each.seat("x")) == bet


def test_closing_calls_a_round_off_and_gives_its_stakes_back():
    game = Evening().bet("a b")
    secret = game.table.shoe.secret
    table = game.do(dealing.close).table
    assert ([table.in_hand(seat, "") for seat in table.seats], table.retired) == (
        [1000] * 2,
        secret,
    )
    for action in betting.place, seating.sit:
        with pytest.raises(GameError, match="closed"):
            action(table, "a")


@pytest.mark.long
@settings(max_examples=40)
@given(any_rules, seeds, st.sampled_from([0, 10]), st.integers(0, 6))
def test_whatever_people_do_chips_equal_history_and_nobody_can_be_kept_waiting(
    rules, seed, length, computers
):
    chance, now, won = Random(seed), 1.0, {}
    table = seating.opened(rules, length, [Seat("0")], "uvwxyz"[:computers], "0")
    for _ in range(150):
        key, before = str(chance.randrange(10)), table
        with suppress(GameError):
            if table.turn and chance.random() < 0.7:
                table = dealing.move(table, table.turn, chance.choice(table.in_play.legal))
            else:
                table = chance.choices(
                    [seating.sit, betting.place, betting.reload, seating.leave, _all_in, _removed],
                    [6, 12, 3, 1, 3, 0.3],
                )[0](seating.stir(table, key), key)
        if table.played == before.played:
            now += chance.choice([1, 1, 1, 31])
        table = dealing.go_on(table, now, any_play(chance))
        if table.played > before.played:
            assert table.played == before.played + 1
            for name, net in dealing.nets(table.round).items():
                won[name] = won.get(name, 0) + net
        everyone = (*table.seats, *table.watchers)
        won = {each.key: won.get(each.key, 0) for each in everyone}
        assert len(won) == len(everyone)
        assert len(table.seats) <= 7
        for each in everyone:
            assert 0 <= table.in_hand(each, each.key) <= each.chips
            assert each.chips == 1000 * (1 + each.reloads) + won[each.key]
        others = [seat for seat in table.people if not (seat.away or table.is_out(seat))]
        assert table.due or not (table.turn and [seat.key for seat in others] != [table.turn])
        assert restored(stored(table), rules, length, False) == table


def _all_in(table, key):
    return betting.place(table, key, table.playing(key).most_bet)


def _removed(table, key):
    return seating.leave(table, key, Plan.GO)
