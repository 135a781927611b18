"""Which game a form is about, for components/_revision_fields.html."""

from typing import NamedTuple


class Revision(NamedTuple):
    game_type: str
    id: str
    number: int
