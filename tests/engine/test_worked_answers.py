import json
from fractions import Fraction

import pytest

from game.display.json_round import hands_as_json
from game.engine.boxes import Box
from game.engine.moves import Move
from game.engine.replay import steps
from game.engine.rules import from_query
from game.engine.shoe import fingerprint, shuffled
from tests.support.answers import answers

ONE_BOX = [case for case in answers("rounds") + answers("boxes") if isinstance(case["bet"], int)]
SEVERAL = [case for case in answers("boxes") if case not in ONE_BOX]


@pytest.mark.parametrize("case", ONE_BOX, ids=lambda case: case.get("name", "round"))
def test_round(case):
    rules, balance = from_query(case["rules"]), Fraction(case["balance"])
    *before, last = steps(rules, case["bet"], balance, case["cards"], map(Move, case["moves"]))

    assert [sorted(state.legal) for state in before] == case["legal"]
    assert last.finished
    assert {
        "dealer": list(last.dealer),
        "hands": [
            {"cards": list(hand.cards), "bet": hand.bet, "outcome": hand.outcome}
            for hand in last.hands
        ],
        "net": last.net,
    } == case["result"]
    assert not isinstance(last.net, float)


@pytest.mark.parametrize("case", SEVERAL, ids=lambda case: case.get("name", "boxes"))
def test_several_boxes(case):
    rules, none = from_query(case["rules"]), [0] * len(case["bet"])
    boxes = tuple(map(Box, case["bet"], case.get("pairs", none), case.get("poker", none)))
    moves = map(Move, case["moves"])
    *before, last = steps(rules, boxes, Fraction(case["balance"]), case["cards"], moves)

    assert [sorted(state.legal) for state in before] == case["legal"]
    assert last.finished
    assert {
        "dealer": list(last.dealer),
        "hands": [
            {"box": hand.box, "cards": list(hand.cards), "bet": hand.bet, "outcome": hand.outcome}
            for hand in last.hands
        ],
        "net": last.net,
    } == case["result"]


@pytest.mark.parametrize(
    "case", answers("relative_rounds"), ids=lambda case: case.get("name", case["rules"])
)
def test_a_relatives_round(case):
    rules, several = from_query(case["rules"]), isinstance(case["bet"], list)
    bets = tuple(map(Box, case["bet"])) if several else case["bet"]
    moves = map(Move, case["moves"])
    *before, last = steps(rules, bets, Fraction(case["balance"]), case["cards"], moves)

    assert [sorted(state.legal) for state in before] == case["legal"]
    assert last.finished
    hands = json.loads(json.dumps(hands_as_json(rules, last.hands, boxed=several)))
    assert {"dealer": list(last.dealer), "hands": hands, "net": last.net} == case["result"]


@pytest.mark.parametrize("case", answers("shoes"), ids=lambda case: f"{case['decks']} decks")
def test_shoe(case):
    assert fingerprint(case["secret"]) == case["fingerprint"]
    assert list(shuffled(case["decks"], case["secret"], case["phrase"])) == case["cards"]
