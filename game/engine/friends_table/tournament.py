"""A tournament's standings, and how computers bet by them."""

from fractions import Fraction
from math import ceil

from game.engine.amounts import BET_STEP
from game.engine.friends_table.seat import LEAST_BET, Seat
from game.engine.friends_table.table import FriendsTable

# By seat: what a computer bets in no hurry, and in how many wins it means to take the lead.
TEMPERS = ((25, 3), (50, 2), (10, 4), (100, 2), (25, 2), (50, 3), (10, 3))


def standings(table: FriendsTable) -> list[tuple[int, Seat]]:
    """Most chips first, each with its place. Equal chips share one."""
    ranked = sorted(table.seats, key=lambda seat: -seat.chips)
    chips = [seat.chips for seat in ranked]
    return [(chips.index(seat.chips) + 1, seat) for seat in ranked]


def computers_bet(table: FriendsTable, seat: Seat) -> int:
    """In front it risks less than its lead. Behind, it bets more as the rounds run out.

    Like anyone else, it knows the chips and not the bets.
    """
    usual, wins = TEMPERS[table.seats.index(seat)]
    lead = seat.chips - max((each.chips for each in table.seats if each is not seat), default=0)
    left = table.length - table.played
    if lead > 0:
        safe = (ceil(Fraction(lead, BET_STEP)) - 1) * BET_STEP
        wanted = safe if left == 1 else min(usual, safe)
    else:
        wanted = max(usual, ceil(Fraction(usual - lead, min(wins, left) * BET_STEP)) * BET_STEP)
    return min(max(wanted, LEAST_BET), seat.most_bet)
