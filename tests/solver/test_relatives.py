import pytest

from game.engine.errors import CardError
from game.engine.hand import total
from game.engine.moves import decision_for
from game.engine.rules import RELATIVES
from game.solver import blackjack_chance, move_values
from game.solver.relatives import (
    BLACKJACK,
    DOUBLE_EXPOSURE,
    FREE_BET,
    PONTOON,
    SPANISH_21,
    SWITCH,
    dealer_totals,
    hand_values,
)


@pytest.mark.long
@pytest.mark.parametrize(
    ("hand", "up", "seen"), [("K3", "4", ""), ("T6", "T", "55"), ("A7", "A", ""), ("56", "7", "TK")]
)
def test_with_nothing_changed_it_is_the_solver(hand, up, seen):
    rules, hand, seen = BLACKJACK.rules, tuple(hand), tuple(seen)
    solved = move_values(rules, decision_for(rules, hand, up), seen)
    values = hand_values(BLACKJACK, hand, (up,), seen)
    assert len(values) == 3
    assert values == pytest.approx({move: solved[move] for move in values}, abs=1e-9)


def test_the_dealers_totals_leave_just_the_blackjacks():
    assert sum(dealer_totals(BLACKJACK).values()) == pytest.approx(
        1 - blackjack_chance(BLACKJACK.rules)
    )
    assert sum(dealer_totals(SPANISH_21).values()) == pytest.approx(1 - 2 * 24 * 72 / (288 * 287))


def test_a_seen_tie_is_lost_unless_an_ace_or_a_two_comes():
    values = hand_values(DOUBLE_EXPOSURE, ("K", "9"), ("Q", "9"))
    assert (values["stand"], values["hit"]) == pytest.approx((-1, 2 * 48 / 308 - 1))


def test_a_five_card_trick_wins_double():
    # Of 307 cards, 94 are an ace to a 4.
    values = hand_values(PONTOON, tuple("2456"), ("9",))
    assert values["hit"] == pytest.approx(3 * 94 / 307 - 1)


def test_a_spanish_21_of_five_cards_wins_a_bonus_whatever_the_dealer_has():
    # Of 283 cards, only the 24 aces fit.
    values = hand_values(SPANISH_21, tuple("2468"), ("9",))
    assert values["hit"] == pytest.approx(2.5 * 24 / 283 - 1)


def test_a_dealers_22_turns_a_win_into_a_push():
    usual, pushed = (hand_values(game, ("T", "9"), ("6",))["stand"] for game in (BLACKJACK, SWITCH))
    assert usual - pushed == pytest.approx(dealer_totals(BLACKJACK, ("6",), ("9", "T"))[22])


def test_a_free_double_wins_two_and_loses_one():
    wins = losses = 0
    for card, drawn in FREE_BET.draws(("6", "4", "9")):
        points = total(("6", "4", card)).points
        for end, chance in dealer_totals(FREE_BET, ("9",), ("6", "4", card)).items():
            wins += drawn * chance * (end < points or end > 22)
            losses += drawn * chance * (points < end <= 21)
    assert hand_values(FREE_BET, ("6", "4"), ("9",))["double"] == pytest.approx(2 * wins - losses)
    paid = [hand_values(game, ("T", "2"), ("6",))["double"] for game in (FREE_BET, SWITCH)]
    assert paid[0] == pytest.approx(paid[1], abs=1e-9)


@pytest.mark.parametrize(
    ("game", "key", "hand", "seen"),
    [
        (SPANISH_21, "spanish", ("6S", "7S"), ()),
        (SPANISH_21, "spanish", ("2", "4", "5"), ("K", "K")),
        (FREE_BET, "free-bet", ("2", "3"), ()),
    ],
)
def test_a_game_that_the_engine_plays_has_the_solvers_answer(game, key, hand, seen):
    solved = move_values(RELATIVES[key], decision_for(RELATIVES[key], hand, "6"), seen)
    expected = {move: solved[move] for move in ("stand", "hit", "double")}
    assert hand_values(game, hand, ("6",), seen) == expected


@pytest.mark.parametrize("shown", [(), ("T", "9")])
def test_such_a_game_shows_one_card(shown):
    with pytest.raises(CardError, match="In Free Bet the dealer shows one card"):
        hand_values(FREE_BET, ("6", "4"), shown)
