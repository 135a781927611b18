"""Was it the rules, the play or the cards? And how unusual were the cards?"""

from math import sqrt
from statistics import NormalDist

from game.advice.figures import rough
from game.coach.graded_rounds import Totals
from game.display.words import counted

FEWEST_ROUNDS = 10
ORDINARY = 1 / 4
RARE = 1 / 20
RAREST = 1 / 10_000
CLOSE_SECOND = 2 / 3

_TOO_FEW = (
    "{} round is too few to say how lucky you were.",
    "{} rounds are too few to say how lucky you were.",
)
_ONE_ROUND = "Too much rode on one round to say how lucky you were."
_RAN_WELL = (
    "Your luck was ordinary: over as many rounds, the cards run at least this well {often}.",
    "You were lucky: over as many rounds, the cards run at least this well {often}.",
    "You were very lucky: over as many rounds, the cards run at least this well {often}.",
)
_RAN_BADLY = (
    "Your luck was ordinary: over as many rounds, the cards run at least this badly {often}.",
    "You were unlucky: over as many rounds, the cards run at least this badly {often}.",
    "You were very unlucky: over as many rounds, the cards run at least this badly {often}.",
)


def deviations(totals: Totals) -> float:
    """The luck in standard deviations.

    Each round's luck averages nothing, so the sum of their squares estimates the variance of the
    whole, whatever the bets were and however wildly the hands were played.
    """
    return totals.luck / sqrt(totals.swing) if totals.swing > 0 else 0.0


def _beyond_telling(totals: Totals) -> str:
    """Why luck is nothing like a normal curve here, if it is not."""
    if totals.rounds < FEWEST_ROUNDS:
        return counted(totals.rounds, *_TOO_FEW)
    # This holds only where one round has more than half of the swing.
    return _ONE_ROUND if 2 * totals.peaks > totals.swing**2 else ""


def how_unusual(totals: Totals) -> str:
    if reason := _beyond_telling(totals):
        return reason
    score = deviations(totals)
    chance = NormalDist().cdf(-abs(score))
    ordinary, unusual, rare = _RAN_WELL if score > 0 else _RAN_BADLY
    if chance > ORDINARY:
        return ordinary.format(often=f"about {round(10 * chance)} times in 10")
    if chance < RAREST:
        return rare.format(often=f"less than 1 time in {1 / RAREST:,.0f}")
    one_in = rough(round(1 / chance))
    return (rare if chance < RARE else unusual).format(often=f"about 1 time in {one_in}")


def chief_cause(totals: Totals) -> str:
    """What did most to push the result the way it went."""
    if not totals.net:
        return "You broke even"
    pushes = {
        "the cards": totals.luck,
        "your play": -totals.cost,
        "the rules": totals.rules,
        "the side bets": -totals.side_cost,
        "the round you gave up": -totals.given_up,
    }
    first, second, *_ = sorted(pushes, key=lambda cause: -pushes[cause] * totals.net)
    if pushes[second] / pushes[first] > CLOSE_SECOND:
        return f"It was {first} and {second}"
    return f"It was mostly {first}"


def in_a_line(totals: Totals) -> str:
    if reason := _beyond_telling(totals):
        return reason
    score = deviations(totals)
    if NormalDist().cdf(-abs(score)) > ORDINARY:
        return "Your luck was ordinary."
    return "The cards were kind to you." if score > 0 else "The cards ran against you."
