"""A counter's bets against the true count before each deal."""

from collections import defaultdict
from math import floor
from statistics import fmean

from game.coach.review.sittings import Stretch
from game.display.graph import Graph, Series, graph
from game.engine.cards import DECK, hi_lo
from game.engine.counting import true_count
from game.engine.rules import from_query

LATEST_ROUNDS = 2000
WIDEST = 6


def bets_by_count(stretch: Stretch) -> Graph | None:
    """Over the shoes in which the player was counting. None without two counts to compare."""
    first, last = stretch.numbers
    played = stretch.game.rounds.filter(number__range=(max(first, last - LATEST_ROUNDS), last))
    counted = stretch.game.rounds.filter(shoe__in=played.exclude(counted=0).values("shoe"))
    running, bets = defaultdict[str, int](int), defaultdict(list)
    rows = counted.order_by("number").values_list(
        "number", "shoe", "place", "rules", "bet", "cards"
    )
    for number, shoe, place, rules, bet, cards in rows:
        count = floor(true_count(running[shoe], from_query(rules).decks * len(DECK) - place))
        if first <= number <= last:
            bets[max(min(count, WIDEST), -WIDEST)].append(float(bet))
        running[shoe] += hi_lo(cards.split(","))
    if len(bets) < 2:
        return None
    line = Series("Average bet", [(count, fmean(bets[count])) for count in sorted(bets)])
    return graph(
        "Your bets against the count", [line], x_label="True count before the deal, rounded down"
    )
