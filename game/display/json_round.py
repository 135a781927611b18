"""A round's hands and boxes as JSON, for /replay/ and the export alike."""

from collections.abc import Iterable
from typing import Any

from game.engine.amounts import as_json
from game.engine.boxes import Box
from game.engine.hand import Hand
from game.engine.round import Round
from game.engine.rules import Rules


def hands_as_json(rules: Rules, hands: Iterable[Hand], *, boxed: bool) -> list[dict[str, Any]]:
    return [
        ({"box": hand.box} if boxed else {})
        | {"cards": hand.cards, "bet": hand.bet, "outcome": hand.outcome}
        | ({"free": hand.free} if rules.variant.free_stakes else {})
        for hand in hands
    ]


def side_bets_as_json(state: Round) -> list[dict[str, Any]]:
    return [
        {"box": bet.box, "kind": bet.side, "bet": bet.stake, "prize": bet.win, "net": bet.net}
        for bet in state.side_bets
    ]


def bets_as_json(box: Box) -> dict[str, int]:
    return {"bet": box.bet, "pairs_bet": box.pairs, "poker_bet": box.poker}


def boxes_as_json(state: Round) -> list[dict[str, Any]]:
    return [
        {
            "computer": box.computer,
            **bets_as_json(box),
            "insurance": as_json(state.insured[n]),
            "hands": hands_as_json(state.rules, state.hands_of(n), boxed=False),
        }
        for n, box in enumerate(state.boxes)
    ]
