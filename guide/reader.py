"""Who is reading: all that one reader's guide can differ by from another's."""

from typing import NamedTuple

from django.http import HttpRequest

from game.engine.errors import RuleError
from game.engine.rules import Rules, names_rules, read_rules
from game.seat.storage import look


class Reader(NamedTuple):
    """Rules that were `chosen` in the address go with the reader from page to page."""

    rules: Rules
    chosen: bool
    complaint: str = ""

    @property
    def query(self) -> str:
        return f"?{self.rules.query}" if self.chosen else ""


def reader_of(request: HttpRequest) -> Reader:
    if not (request.GET and names_rules(request.GET)):
        return Reader(look(request).rules, chosen=False)
    try:
        return Reader(read_rules(request.GET), chosen=True)
    except RuleError as error:
        return Reader(look(request).rules, chosen=False, complaint=str(error))
