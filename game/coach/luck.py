"""Was it the rules, the play or the cards? And how unusual were the cards?"""

from math import sqrt
from statistics import NormalDist

from game.coach.totals import Totals
from game.coach.wording import counted

FEWEST_ROUNDS = 5
ORDINARY = 1 / 4
RARE = 1 / 20
RAREST = 1 / 10_000
CLOSE_SECOND = 2 / 3


def deviations(totals: Totals) -> float:
    """The luck in standard deviations.

    Each round's luck averages nothing, so the sum of their squares estimates the variance of the
    whole, whatever the bets were and however wildly the hands were played.
    """
    return _of_the_cards(totals) / sqrt(totals.swing) if totals.swing > 0 else 0.0


def how_unusual(totals: Totals) -> str:
    if totals.rounds < FEWEST_ROUNDS:
        return f"Over just {counted(totals.rounds, 'round')}, no luck is very unusual."
    score = deviations(totals)
    chance = NormalDist().cdf(-abs(score))
    way = "well" if score > 0 else "badly"
    if chance > ORDINARY:
        often, manner = f"about {round(10 * chance)} times in 10", "Your luck was ordinary"
    else:
        often = f"about 1 time in {round(float(f'{1 / max(chance, RAREST):.2g}')):,}"
        often = often.replace("about", "less than") if chance < RAREST else often
        manner = f"You were {'very ' if chance < RARE else ''}{'' if score > 0 else 'un'}lucky"
    return f"{manner}: over as many rounds, the cards run at least this {way} {often}."


def chief_cause(totals: Totals) -> str:
    """What did most to push the result the way it went."""
    if not totals.net:
        return "You broke even"
    pushes = {
        "the cards": _of_the_cards(totals),
        "your play": -totals.cost,
        "the rules": totals.rules,
        "the round you gave up": -totals.given_up,
    }
    first, second, *_ = sorted(pushes, key=lambda cause: -pushes[cause] * totals.net)
    if pushes[second] / pushes[first] > CLOSE_SECOND:
        return f"It was {first} and {second}"
    return f"It was mostly {first}"


def _of_the_cards(totals: Totals) -> int:
    return totals.luck + totals.given_up
