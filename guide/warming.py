"""Work out, before the server takes a request, all that a reader would have to wait for."""

from game.engine.rules import READY_MADE
from guide import needs, search
from guide.figures import costly
from guide.figures.variations import CASINO_TABLES, CHANGES


def warm() -> None:
    """It needs no database. Only the first start of a release does the solving."""
    sets = READY_MADE.values()
    tables = (*sets, *CHANGES.values(), *CASINO_TABLES.values())
    costly.keep(
        [
            *((costly.expectation, rules) for rules in tables),
            *((costly.deviation, rules) for rules in (*sets, CASINO_TABLES["six_decks"])),
            *((costly.count_swing, rules) for rules in sets if needs.dealing_on(rules)),
        ]
    )
    search.index()
