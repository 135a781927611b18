"""Where the dealer finishes, and how often one more card busts a hand."""

from itertools import accumulate
from typing import NamedTuple

from game.advice.charts import UP_CARDS, rank_label
from game.advice.why import FINISH_NAMES
from game.engine.moves import decision_for
from game.engine.rules import Rules
from game.solver import bust_chance, dealer_odds

WEAK, STRONG = "23456", "789TA"

_FINISHES = ("bust", "17", "18", "19", "20", "21", "blackjack")


class Share(NamedTuple):
    """`start` and `length` place its part of a bar, out of 100."""

    finish: str
    chance: float
    start: float
    length: float

    @property
    def name(self) -> str:
        return FINISH_NAMES.get(self.finish, self.finish)

    @property
    def middle(self) -> float:
        return self.start + self.length / 2

    @property
    def labelled(self) -> bool:
        """Whether its name fits inside it on a phone."""
        return self.length > 4 * len(self.finish)


class Finish(NamedTuple):
    up: str
    shares: list[Share]

    @property
    def card(self) -> str:
        return rank_label(self.up)

    @property
    def bust(self) -> float:
        return self.shares[0].chance

    @property
    def made(self) -> float:
        return 1 - self.bust


def finishes(rules: Rules) -> dict[str, Finish]:
    """By up card, as the player meets them: once any peek has found no blackjack."""
    names = _FINISHES[:-1] if rules.peek else _FINISHES
    found = {}
    for up in UP_CARDS:
        odds = dealer_odds(rules, up)
        starts = accumulate((odds[name] for name in names), initial=0.0)
        shares = [
            Share(name, odds[name], 100 * start, 100 * odds[name])
            for name, start in zip(names, starts, strict=False)
        ]
        found[up] = Finish(up, shares)
    return found


def bust_risks(rules: Rules) -> dict[str, float]:
    """By hard total, for a ten and one other card against a 7."""
    return {
        str(10 + points): bust_chance(rules, decision_for(rules, ("T", rank), "7"))
        for points, rank in enumerate("23456789T", start=2)
    }
