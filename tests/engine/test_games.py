from dataclasses import replace
from fractions import Fraction
from hashlib import sha256

import pytest

from game.engine.cards import DECK
from game.engine.errors import BetError, MoveError, ShoeError
from game.engine.game_types import GameType
from game.engine.games import Game
from game.engine.moves import Move
from game.engine.rules import CLASSIC, HOME, STANDARD, Rules
from game.engine.shoe import Shoe, shuffled
from tests.support.stacking import stacked_game

WIN, LOSS, PUSH = "T 9 T 9", "T T 8 T", "T 9 8 9"


def points(**changes):
    return replace(Game.start(GameType.POINTS), **changes)


def chips(**changes):
    return replace(Game.start(GameType.CHIPS), **changes)


def stand(game, cards, bet=10):
    return stacked_game(game, cards).deal(bet).play(Move.STAND)


def test_the_two_games_start_as_promised():
    assert (points().balance, points().rules, points().ready_bet) == (100, STANDARD, 10)
    assert (chips().balance, chips().rules, chips().ready_bet) == (1000, STANDARD, 0)


def test_the_points_game_ends_after_twenty_rounds_or_below_ten():
    assert not stand(points(rounds=18), WIN).over
    assert stand(points(rounds=19), WIN).over
    assert not stand(points(balance=20), LOSS).over
    broke = stand(points(balance=Fraction(39, 2)), LOSS)
    assert broke.over
    with pytest.raises(MoveError, match="over"):
        broke.deal(10)


@pytest.mark.parametrize("bet", [0, -10, 5, 15, 30, 200])
def test_the_points_game_has_four_bets(bet):
    with pytest.raises(BetError, match="10, 20, 50 or 100"):
        points(balance=500).deal(bet)


def test_a_bet_of_five_wins_seven_and_a_half():
    assert stacked_game(chips(), "A 9 K 9").deal(5).balance == Fraction(2015, 2)


def test_deal_again_repeats_the_opening_bet_and_not_the_doubled_one():
    game = stacked_game(chips(), "6 9 5 9 T").deal(25).play(Move.DOUBLE)
    assert (game.balance, game.ready_bet) == (1050, 25)


def test_a_last_bet_that_is_now_too_much_is_asked_for_again():
    game = stand(chips(), LOSS, 600)
    with pytest.raises(BetError, match="600 is more than the 400"):
        game.deal()


def test_chips_are_tapped_undone_and_cleared():
    game = chips().tap(500).tap(25).tap(5)
    assert (game.ready_bet, game.undo().ready_bet, game.clear().ready_bet) == (530, 525, 0)
    with pytest.raises(BetError, match="1,030"):
        game.tap(500)
    with pytest.raises(BetError, match="The chips are"):
        game.tap(10)


def test_a_reload_comes_only_below_five_chips():
    assert chips(balance=Fraction(9, 2)).reload().balance == Fraction(2009, 2)
    with pytest.raises(MoveError):
        chips(balance=5).reload()
    with pytest.raises(MoveError):
        points(balance=0).reload()


def test_a_push_leaves_a_streak_and_a_loss_ends_it():
    game, streaks = chips(), []
    for cards in (WIN, PUSH, WIN, LOSS, WIN):
        game = stand(game, cards)
        streaks.append(game.streak)
    assert streaks == [1, 1, 2, 0, 1]


def test_a_forfeit_loses_all_that_is_staked():
    game = stacked_game(chips(), "8 A 8 5 3").deal(10).play(Move.INSURE).play(Move.SPLIT).forfeit()
    assert game.balance == 975
    assert [hand.outcome for hand in game.round.hands] == ["forfeit", "forfeit"]


@pytest.mark.parametrize(("shuffle", "last_kept"), [("half", 157), ("quarter", 79)])
def test_the_shoe_is_shuffled_once_its_share_or_less_remains(shuffle, last_kept):
    game = Game.start(GameType.CHIPS, replace(STANDARD, shuffle=shuffle))
    for left, expected in ((last_kept, last_kept), (last_kept - 1, 312)):
        near = replace(game, shoe=replace(game.shoe, dealt=312 - left - 4))
        assert stand(near, WIN).cards_left == expected


def test_every_new_shoe_is_the_one_whose_fingerprint_was_shown_ahead():
    game = Game.start(GameType.CHIPS, HOME)
    game = game.add_phrase(game.next_fingerprint, "née <b>")
    for after in (stand(game, WIN), game.retire_shoe(), game.restart(), game.change_rules(CLASSIC)):
        assert after.shoe.fingerprint == game.next_fingerprint
        assert after.shoe.order == shuffled(after.rules.decks, game.next_secret, "née <b>")
        assert (after.next_phrase, after.next_secret != game.next_secret) == ("", True)


def test_a_phrase_cannot_change_a_shoe_that_was_dealt_from():
    game = chips()
    assert game.add_phrase(game.shoe.fingerprint, "x").shoe.order != game.shoe.order
    with pytest.raises(ShoeError):
        stand(game, WIN).add_phrase(game.shoe.fingerprint, "x")
    with pytest.raises(ShoeError, match="201"):
        game.add_phrase(game.next_fingerprint, "x" * 201)


def test_rules_and_shoes_change_only_between_rounds():
    game = stacked_game(chips(), WIN).deal(5)
    for change in (lambda: game.change_rules(HOME), game.retire_shoe):
        with pytest.raises(MoveError, match="Finish this round"):
            change()
    with pytest.raises(MoveError, match="new game"):
        points().change_rules(HOME)


def test_discards_keep_their_numbers_when_shuffled_again():
    secret = "ab" * 32

    def order(numbers, salt):
        return sorted(numbers, key=lambda n: sha256(f"{salt}:{n}".encode()).hexdigest())

    discards = order(order(range(104), f"{secret}:p")[:100], f"{secret}:p:again")
    shoe = replace(Shoe.shuffle(Rules(decks=2), secret, "p"), dealt=100)
    assert [shoe.card(4 + place) for place in range(9)] == [DECK[n % 52] for n in discards[:9]]


def test_a_game_does_not_print_its_secrets():
    game = stacked_game(chips(), "2S 3S 4S KD").deal(5)
    assert not any(hidden in repr(game) for hidden in (game.shoe.secret, game.next_secret, "KD"))
