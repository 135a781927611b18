"""How the guide writes its figures."""

from collections.abc import Callable, Iterable, Sequence

from game.advice import naming
from game.advice.edge import edge_words
from game.advice.figures import percent, signed
from game.display.vocabulary import CHIPS
from game.engine.amounts import Amount, size, written
from game.engine.rules import Rules


def number(amount: float, places: int = 0) -> str:
    """Its size alone, for a sentence that has said which way it goes."""
    return f"{abs(amount):,.{places}f}"


def lost(amount: Amount) -> str:
    return written(size(amount))


def shift(change: float, places: int = 2) -> str:
    """An expectation or a change of one, in percentage points."""
    return signed(100 * change, places)


def share(change: float) -> str:
    return f"{abs(change):.2%}"


def one_in(chance: float) -> int:
    return round(1 / abs(chance))


def span(chances: Sequence[float]) -> str:
    return f"{percent(min(chances))} to {percent(max(chances))}"


def either(choices: Iterable[object]) -> str:
    return naming.either([str(choice) for choice in choices])


def payout(rules: Rules) -> str:
    return CHIPS.payout(rules)


def anchor(rule: str) -> str:
    return rule.replace("_", "-")


FILTERS: dict[str, Callable[..., object]] = {
    "anchor": anchor,
    "edge": edge_words,
    "either": either,
    "lost": lost,
    "number": number,
    "one_in": one_in,
    "payout": payout,
    "percent": percent,
    "plus": signed,
    "share": share,
    "shift": shift,
    "span": span,
}
