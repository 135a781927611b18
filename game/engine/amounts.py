"""Points and chips are exact: whole numbers and halves, never floats."""

from fractions import Fraction

Amount = Fraction | int

BET_STEP = 5


def written(amount: Amount, *, grouped: bool = True) -> str:
    """1,007.5, or 1007.5 for an address or a file."""
    whole, half = divmod(abs(halves(amount)), 2)
    digits = f"{whole:,}" if grouped else str(whole)
    return f"{'-' if amount < 0 else ''}{digits}{'.5' if half else ''}"


def size(amount: Amount) -> Amount:
    """How much was won or lost, without its sign."""
    return -amount if amount < 0 else amount


def halves(amount: Amount) -> int:
    """The amount as a count of halves, which is how it is stored."""
    count, rest = divmod(amount.numerator * 2, amount.denominator)
    if rest:
        raise ValueError(f"{amount} is no multiple of one half")
    return count


def from_halves(count: int) -> Amount:
    return Fraction(count, 2) if count % 2 else count // 2


def as_json(amount: Amount) -> int | float:
    """A JSON number. A half is exact in binary, so nothing is rounded."""
    return amount.numerator if amount.denominator == 1 else float(amount)
