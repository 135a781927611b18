"""The boxes of a round: what is bet on each before the deal, and whose it is."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from game.engine.amounts import BET_STEP, Amount, written
from game.engine.errors import BetError
from game.engine.rules import Rules
from game.engine.side_bets import Side

MOST_BOXES = 7


class Box(NamedTuple):
    """One with a `name` is a neighbour's, paid from its own `purse`. A nameless `computer` never
    runs out. Every other box is the player's own, and they are all paid from one balance."""

    bet: int = 0
    pairs: int = 0
    poker: int = 0
    computer: bool = False
    name: str = ""
    purse: Amount = 0

    @property
    def own(self) -> bool:
        return not (self.computer or self.name)

    @property
    def staked(self) -> int:
        return self.bet + self.pairs + self.poker

    def on(self, side: Side | None) -> int:
        """What is on a side bet's circle, or with None on the box itself."""
        return self.pairs if side is Side.PAIRS else self.poker if side else self.bet


Boxes = tuple[Box, ...]

COMPUTER = Box(10, computer=True)


def check_step(bet: Amount) -> None:
    if bet % BET_STEP:
        raise BetError(f"A bet must be a multiple of {BET_STEP}.")


def whole_bet(amount: Amount) -> int:
    """A whole amount is checked later, with its box."""
    if amount != int(amount):
        check_step(amount)
    return int(amount)


def check_room(boxes: int) -> None:
    if boxes > MOST_BOXES:
        raise BetError(f"That makes {boxes} boxes, and a table has only {MOST_BOXES}.")


def check_bets(boxes: Sequence[Box], balance: Amount) -> None:
    check_room(len(boxes))
    for box in boxes:
        _check_box(box)
    own = [box for box in boxes if box.own]
    if not (own or any(box.name for box in boxes)):
        raise BetError("At least one box must be your own, and have a bet on it.")
    if (staked := sum(box.staked for box in own)) <= balance:
        return
    if staked == own[0].bet:
        raise BetError(
            f"A bet of {written(staked)} is more than the balance of {written(balance)}."
        )
    raise BetError(
        f"These bets come to {written(staked)}, "
        f"which is more than the balance of {written(balance)}."
    )


def check_side_bets(rules: Rules, wanted: bool) -> None:
    if wanted and not rules.variant.side_bets:
        raise BetError(f"{rules.name} has no side bets.")


def _check_box(box: Box) -> None:
    for side in Side if box.pairs or box.poker else ():
        if box.on(side) and box.computer:
            raise BetError("A computer player makes no side bet.")
        if box.on(side) and not box.bet:
            raise BetError(
                f"The {side.full_name} side bet is on an empty box. Bet on that box too."
            )
        if box.on(side) < 0 or box.on(side) % BET_STEP:
            raise BetError(f"A side bet must be 0 or more, and a multiple of {BET_STEP}.")
    if box.bet < BET_STEP:
        raise BetError(f"A bet must be at least {BET_STEP}.")
    check_step(box.bet)
    if box.name and box.staked > box.purse:
        raise BetError(
            f"A bet of {written(box.staked)} is more than a purse of {written(box.purse)}."
        )


def leaves_nothing(rules: Rules, bets: Boxes, balance: Amount) -> bool:
    """Whether these bets would leave too little to double or split the largest of them."""
    extra_bets = rules.double != "none" or rules.hands > 1
    left = balance - sum(box.staked for box in bets)
    return extra_bets and 0 <= left < max(box.bet for box in bets)


def spelled(boxes: Boxes) -> str:
    """As stored: each box's bet and side bets, with a c for a computer, as in 25/5/0 c10/0/0."""
    return " ".join(f"{'c' * box.computer}{box.bet}/{box.pairs}/{box.poker}" for box in boxes)


@lru_cache(maxsize=1024)
def from_spelling(text: str) -> Boxes:
    def box(word: str) -> Box:
        bet, pairs, poker = map(int, word.removeprefix("c").split("/"))
        return Box(bet, pairs, poker, computer=word.startswith("c"))

    return tuple(map(box, text.split()))
