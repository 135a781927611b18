"""Work out, before the server takes a request, all that a reader would have to wait for."""

from game.engine.rules import CASINO_TABLES, READY_MADE, RELATIVES
from game.solver import round_deviation
from guide import search
from guide.figures import figure_cache
from guide.figures.habits import habit_costs
from guide.figures.variations import CHANGES, SHORT_BLACKJACK


def warm() -> None:
    """It needs no database. Only the first start of a release solves, and never indices."""
    sets = READY_MADE.values()
    tables = (*sets, *CHANGES.values(), *CASINO_TABLES.values(), SHORT_BLACKJACK)
    figure_cache.keep(
        [
            *((figure_cache.expectation, rules) for rules in tables),
            *((round_deviation, rules) for rules in (*sets, CASINO_TABLES["vegas"])),
            *((habit_costs, rules) for rules in RELATIVES.values()),
        ]
    )
    search.index()
