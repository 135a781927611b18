"""Who is reading: all that one reader's guide can differ by from another's."""

from typing import NamedTuple

from django.http import HttpRequest

from game.engine.errors import RuleError
from game.engine.rules import Rules, names_rules, read_rules
from game.saves.storage import read_saves


class Reader(NamedTuple):
    """Rules `named` in the address go with the reader from page to page, for their `own`."""

    rules: Rules
    own: Rules
    named: bool = False
    has_chosen: bool = False
    complaint: str = ""

    @property
    def query(self) -> str:
        return f"?{self.rules.address}" if self.rules != self.own else ""


def reader_of(request: HttpRequest) -> Reader:
    saves = read_saves(request)
    reader = Reader(saves.rules, saves.rules, has_chosen=saves.chosen_rules is not None)
    if not (request.GET and names_rules(request.GET)):
        return reader
    try:
        return reader._replace(rules=read_rules(request.GET), named=True)
    except RuleError as error:
        return reader._replace(complaint=str(error))
