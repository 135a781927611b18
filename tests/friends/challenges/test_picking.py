from random import Random

import pytest

from game.advice.solution_cache import solution_for
from game.engine.cards import DECK
from game.engine.hand import is_blackjack
from game.engine.moves import Move, decision_for
from game.engine.rules import STANDARD, from_query
from game.friends.challenges import picking
from game.friends.challenges.models import Hands
from game.friends.challenges.rounds import _states

RULES = ["rules=standard", "rules=home", "peek=no&double=none&hands=1&pairs=rank&decks=1"]


def faced(rules, shoe):
    return decision_for(rules, (shoe[0], shoe[2]), shoe[1])


@pytest.mark.parametrize("query", RULES)
@pytest.mark.parametrize("hands", [Hands.PICKED, Hands.HARD, Hands.SOFT, Hands.PAIRS])
def test_picked_hands_differ_and_run_from_easy_to_hard(db, query, hands):
    solution = solution_for(rules := from_query(query))
    for seed, length in enumerate((5, 10, 20)):
        shoes = picking.shoes(solution, hands, length, Random(seed))
        cells = {solution.cell(faced(rules, shoe)) for shoe in shoes}
        assert len(cells) == length
        kinds = {"hard", "soft", "pairs"} if hands is Hands.PICKED else {hands.value}
        assert {cell[1] for cell in cells} == kinds
        ranked = [sorted(solution.values(faced(rules, shoe)).values()) for shoe in shoes]
        gaps = [worth[-1] - worth[-2] for worth in ranked]
        assert gaps == sorted(gaps, reverse=True)
        for shoe in shoes:
            assert sorted(shoe) == sorted(DECK * rules.decks)
            assert not is_blackjack((shoe[1], shoe[3]))


def test_the_dealer_gets_the_same_cards_whatever_the_player_does():
    shoe = ("2S", "6D", "3H", "2C", "4S", "5H", "9D", *DECK[:20], "KD", "3C", "4D")
    ways = [(Move.STAND,), (Move.HIT, Move.HIT, Move.STAND), (Move.DOUBLE,)]
    ends = [_states(STANDARD, shoe, moves)[-1] for moves in ways]
    assert {end.dealer for end in ends} == {("6D", "2C", "4D", "3C", "KD")}
    assert ends[1].hands[0].cards == ("2S", "3H", "4S", "5H")
