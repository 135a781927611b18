"""Which game a form is about, for components/_turn_fields.html."""

from typing import NamedTuple


class Turn(NamedTuple):
    slot: str
    id: str
    number: int
