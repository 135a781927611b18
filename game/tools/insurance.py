"""The arithmetic of insurance and even money under one rule set, from a fresh shoe."""

from dataclasses import dataclass

from game.advice.figures import percent, signed
from game.advice.insurance import HoleCardOdds
from game.engine.amounts import written
from game.engine.moves import Move
from game.engine.rules import Rules
from game.engine.settlement import INSURANCE_PAYS, INSURANCE_STAKE
from game.solver import best_move, ten_in_hole
from game.solver.insurance import BREAK_EVEN, insurance_values

BET = 100


@dataclass(frozen=True, slots=True)
class Sum:
    """One choice against an ace: what each kind of hole card brings, and the average."""

    tens: int
    others: int
    unseen: int
    chance: str
    if_ten: str
    if_not: str
    ten_share: str
    other_share: str
    average: str
    take: bool


@dataclass(frozen=True, slots=True)
class Arithmetic:
    offered: bool
    bet: int
    stake: str
    break_even: str
    loss: str
    insuring: Sum
    waiting: Sum


def arithmetic(rules: Rules) -> Arithmetic:
    stake = INSURANCE_STAKE * BET
    ten = ten_in_hole(rules)
    side_bet = insurance_values(rules, (Move.DECLINE, Move.INSURE), ten)[Move.INSURE]
    return Arithmetic(
        rules.insurance,
        BET,
        written(stake),
        percent(BREAK_EVEN, 1),
        percent(side_bet / -INSURANCE_STAKE, 1),
        _sum(rules, (), Move.INSURE, int(stake * INSURANCE_PAYS), int(-stake)),
        _sum(rules, ("A", "T"), Move.EVEN_MONEY, 0, int(rules.payout * BET)),
    )


def _sum(rules: Rules, hand: tuple[str, ...], offer: Move, if_ten: int, if_not: int) -> Sum:
    hole = HoleCardOdds.of(rules, hand, if_ten, if_not)
    ten = hole.chance
    return Sum(
        tens=hole.tens,
        others=hole.others,
        unseen=hole.unseen,
        chance=percent(ten, 1),
        if_ten=signed(if_ten, 0),
        if_not=signed(if_not, 0),
        ten_share=signed(ten * if_ten, 2),
        other_share=signed((1 - ten) * if_not, 2),
        average=signed(hole.average, 2),
        take=best_move(insurance_values(rules, (Move.DECLINE, offer), ten)) is offer,
    )
