"""The arithmetic of a choice against an ace, over every card that could be in the hole."""

from dataclasses import dataclass

from game.advice.figures import percent
from game.display.words import signed
from game.engine.amounts import Amount, written
from game.engine.cards import Card
from game.engine.moves import Move
from game.engine.rules import Rules
from game.engine.settlement import INSURANCE_PAYS, INSURANCE_STAKE
from game.solver import best_move, ten_in_hole
from game.solver.insurance import BREAK_EVEN, insurance_values
from game.solver.shoe import SIZE, TEN, left_in_shoe

BET = 100


@dataclass(frozen=True, slots=True)
class HoleCardOdds:
    """One result if the hole card is a ten, and another if it is not."""

    unseen: int
    tens: int
    with_ten: Amount
    without: Amount

    @classmethod
    def of(
        cls, rules: Rules, hand: tuple[Card, ...], with_ten: Amount, without: Amount
    ) -> "HoleCardOdds":
        left = left_in_shoe(rules, ("A", *hand))
        return cls(int(left[SIZE]), int(left[TEN]), with_ten, without)

    @property
    def chance(self) -> float:
        return self.tens / self.unseen

    @property
    def others(self) -> int:
        return self.unseen - self.tens

    @property
    def from_tens(self) -> Amount:
        return self.tens * self.with_ten

    @property
    def from_others(self) -> Amount:
        return self.others * self.without

    @property
    def total(self) -> Amount:
        return self.from_tens + self.from_others

    @property
    def average(self) -> float:
        return float(self.total / self.unseen)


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
