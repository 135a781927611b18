"""Was it the rules, the play or the cards? And how unusual were the cards?"""

from math import sqrt
from statistics import NormalDist

from game.coach.totals import Totals
from game.coach.wording import counted

FEWEST_ROUNDS = 5
ORDINARY = 1 / 4
RARE = 1 / 20
RAREST = 1 / 10_000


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
    luck = _of_the_cards(totals)
    causes = {
        "It was mostly the cards": abs(luck),
        "It was mostly your play": totals.cost,
        "It was mostly the rules": abs(totals.rules),
        "It was mostly the round you gave up": totals.given_up,
    }
    largest = max(causes, key=causes.__getitem__)
    if causes[largest] == totals.cost and totals.net > 0:
        return "You won in spite of your play"
    if causes[largest] == abs(totals.rules) and not totals.net:
        return "You broke even"
    return largest


def _of_the_cards(totals: Totals) -> int:
    return totals.luck + totals.given_up
