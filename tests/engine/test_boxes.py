import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given

from game.engine.boxes import COMPUTER, Box
from game.engine.cards import DECK, value
from game.engine.errors import BetError, MoveError
from game.engine.game_types import GameType
from game.engine.games import Game
from game.engine.moves import Move
from game.engine.notation import read_amounts, read_cards, suited
from game.engine.replay import alone, purse_of_box, replay, stacked, taken_back
from game.engine.round import Round
from game.engine.rules import STANDARD, Rules
from game.engine.seating import SPOTS, Seat, Seating
from game.engine.side_bets import Side
from tests.support.strategies import any_rules, any_seating, seeds, wander_with_company

SEVEN = (Box(5),) * 7
ONE_DECK = replace(STANDARD, decks=1, soft17="hit", resplit_aces=True, hit_split_aces=True)


def played(boxes, cards, *moves, balance=1000, rules=STANDARD):
    return replay(
        rules, boxes, balance, suited(read_cards(cards), Rules(decks=8)), map(Move, moves)
    )


def chips(*seating, **named):
    return Game.start(GameType.CHIPS).sit(Seating(*seating, **named))


def tapped(game, *taps):
    for spot, chip in taps:
        game = game.tap(chip, SPOTS[spot])
    return game


def greedily(cards):
    """Every split is taken, and every hand hits for as long as it may."""
    source = stacked(cards)
    state = Round.deal(ONE_DECK, SEVEN, 1000, source)
    while not state.finished:
        wanted = (Move.DECLINE, Move.SPLIT, Move.HIT)
        state = state.play(next(move for move in wanted if move in state.legal), source)
    return state


def test_one_deck_lasts_seven_boxes_that_split_whenever_they_may():
    chance, hands, cards = random.Random(21), Counter(), []
    for _ in range(600):
        # Equal values lie together, and are dealt so that boxes get pairs.
        order = chance.sample(range(1, 11), 10)
        deck = sorted(DECK, key=lambda card: order.index(value(card)) + chance.random() * 1.3)
        deck = [*deck[0:14:2], deck[14], *deck[1:14:2], *deck[15:]]
        state = greedily(deck)
        hands[len(state.hands)] += 1
        cards.append(len(state.cards))

    assert max(hands) == 10
    assert hands[10] > 300
    assert 40 < max(cards) <= 52


def test_a_full_table_says_why_a_pair_cannot_split():
    deal = "K K 9 9 9 9 9 6 Q Q 7 7 7 7 7 7 J J 2 2"
    state = played(SEVEN, f"{deal} 2 2 2", *["split"] * 3, *["stand"] * 4, rules=ONE_DECK)

    assert (len(state.hands), state.hand.box) == (10, 1)
    assert state.refusal(Move.SPLIT).startswith("The table holds 10 hands")


@pytest.mark.parametrize("peek", [True, False])
def test_a_blackjack_shows_no_win_while_the_dealer_may_have_one(peek):
    rules, cards = replace(STANDARD, peek=peek), "A 9 A K 9 K"
    asked = played((Box(10), Box(10)), cards, "decline", rules=rules)
    waiting = played((Box(10), Box(10)), cards, "decline", "decline", rules=rules)

    assert asked.hands[0].outcome is None
    assert waiting.hands[0].outcome == ("push" if peek else None)


def test_a_computer_never_runs_out_and_its_result_is_its_own():
    state = played((COMPUTER, Box(10)), "6 T 6 5 9 T 9 2", "double", "stand", balance=10)

    assert [(hand.bet, hand.outcome) for hand in state.hands] == [(20, "win"), (10, "win")]
    assert (state.net, state.own_moves) == (10, ("stand",))


def test_a_round_given_up_loses_a_side_bet_that_had_won():
    state = played((Box(10, pairs=5), COMPUTER), "8S T 6 8S 9 T").forfeit()

    assert state.net == -15


@pytest.mark.long
@given(any_seating, any_rules, seeds)
def test_with_company_no_card_or_chip_appears_or_vanishes(seating, rules, seed):
    for before, game in pairwise(wander_with_company(seating, rules, seed)):
        assert game.in_hand >= 0
        assert game.ready_bet <= game.balance or game.in_play
        if (state := game.round) and state is not before.round:
            held = [state.cards[place] for hand in state.hands for place in hand.places]
            assert held == [card for hand in state.hands for card in hand.cards]
            assert Counter(state.cards) == Counter((*held, *state.dealer))
            assert not Counter(state.cards) - Counter(DECK * rules.decks)
            assert state.finished or not state.box.computer
            assert game.balance == before.balance + state.net
            assert state.net >= -state.staked
            assert not any(stake for n, stake in enumerate(state.insured) if not state.owns(n))
            assert not before.in_play or taken_back(state) == before.in_play


@given(any_seating, any_rules, seeds)
def test_every_card_face_up_is_seen_and_the_hole_card_is_not(seating, rules, seed):
    for game in wander_with_company(seating, rules, seed):
        if (state := game.in_play) and not game.ran_dry:
            to_come = game.shoe.order[game.shoe.dealt + len(state.cards) :]
            unseen = Counter(game.shoe.order) - Counter(game.seen)
            assert unseen == Counter((*to_come, state.dealer[1]))


@pytest.mark.long
@given(any_seating, any_rules, seeds)
def test_a_box_taken_alone_has_the_same_decision(seating, rules, seed):
    for game in wander_with_company(seating, rules, seed):
        if (state := game.in_play) and not state.full:
            assert alone(state, state.bet, purse_of_box(state)).decision == state.decision


@pytest.mark.parametrize(
    ("seat", "order"), [(Seat.FIRST, "yyccc"), (Seat.MIDDLE, "ccyyc"), (Seat.LAST, "cccyy")]
)
def test_the_player_sits_where_they_chose(seat, order):
    boxes = Seating(2, 3, seat).around([Box(5), Box(5)])

    assert "".join("c" if box.computer else "y" for box in boxes) == order


def test_chips_replace_the_last_bet_on_their_own_circle_alone():
    game = replace(chips(2, sides=(Side.PAIRS,)), last_bets=(Box(25, 5), Box(100)))
    raised = tapped(game, ("box-2", 5), ("box-2", 5))

    assert raised.ready_bets == (Box(25, 5), Box(10))
    assert raised.undo().undo().ready_bets == game.last_bets
    assert raised.clear().ready_bets == ()


def test_a_box_with_no_bet_sits_out():
    game = tapped(chips(3), ("box-1", 5), ("box-3", 25)).deal()

    assert game.round.boxes == (Box(5), Box(25))
    assert game.last_bets == (Box(5), Box(), Box(25))


def test_a_change_of_seating_keeps_the_bets_that_still_have_a_circle():
    game = replace(chips(2, sides=tuple(Side)), last_bets=(Box(25, 5, 10), Box(100)))

    assert game.sit(Seating(1, 4, sides=(Side.POKER,))).ready_bets == (Box(25, 0, 10),)
    assert game.sit(Seating(3)).ready_bets == ()
    assert game.restart().seating == game.seating


def test_the_points_game_stays_one_hand_against_the_dealer():
    with pytest.raises(MoveError, match="chips game"):
        Game.start(GameType.POINTS).sit(Seating(2))


@pytest.mark.parametrize(
    ("typed", "amounts"),
    [
        ("10,20", (10, 20)),
        (" 10 , 20, ", (10, 20)),
        ("10 20", (10, 20)),
        ("$10 $20", (10, 20)),
        ("€ 10; € 20", (10, 20)),
        ("10 and 20", (10, 20)),
        ("[5,0]", (5, 0)),
        ("5,100,500", (5, 100, 500)),
        ("$1,000, 25", (1000, 25)),
        ("1,500,10", (1500, 10)),
        ("1 000 5", (1000, 5)),
        ("1k/2k", (1000, 2000)),
    ],
)
def test_bets_are_read_as_people_list_them(typed, amounts):
    assert read_amounts(typed, "bet") == amounts


def test_a_gap_in_a_list_of_bets_is_named():
    with pytest.raises(BetError, match="A bet is missing"):
        read_amounts("10,,20", "bet")
