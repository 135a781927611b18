"""The rules as they are printed on the felt."""

from functools import lru_cache
from typing import NamedTuple

from game.display.vocabulary import Vocabulary
from game.engine.rules import Rules
from game.engine.settlement import INSURANCE_PAYS

_DOUBLING = {
    "9-11": "Double on 9–11 only",
    "10-11": "Double on 10–11 only",
    "none": "No doubling",
}


class Lettering(NamedTuple):
    """Three lines for the arc, and under it the `house` rules that a player would not expect."""

    payout: str
    dealer: str
    insurance: str
    house: tuple[str, ...]


@lru_cache(maxsize=256)
def lettering(rules: Rules, words: Vocabulary) -> Lettering:
    house = (
        _DOUBLING.get(rules.double),
        rules.charlie and f"{rules.charlie}-Card Charlie wins",
        not rules.peek and "No peek",
        rules.early_surrender and "Early surrender",
    )
    return Lettering(
        words.blackjack_pays.format(payout=words.payout(rules)),
        "Dealer hits soft 17" if rules.soft17 == "hit" else "Dealer stands on soft 17",
        words.insurance_pays.format(times=INSURANCE_PAYS) if rules.insurance else "No insurance",
        tuple(line for line in house if line),
    )
