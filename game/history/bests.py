"""A player’s records, one for each table that they have played at."""

from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from game.engine.games import Kind
from game.engine.rules import NAMES
from game.felt.words import GAME_NAMES
from game.records import models

TABLES = (*NAMES, Kind.CHIPS.value)


class Share(NamedTuple):
    """One part of the bar of wins, pushes and losses, in rounds."""

    name: str
    start: int
    rounds: int


@dataclass(frozen=True, slots=True)
class Plaque:
    kind: Kind
    name: str
    record: models.Record

    @property
    def game_name(self) -> str:
        return GAME_NAMES[self.kind]

    @property
    def shares(self) -> list[Share]:
        counts = (self.record.wins, self.record.pushes, self.record.losses)
        return list(map(Share, ("wins", "pushes", "losses"), accumulate(counts, initial=0), counts))


def records_of(player_id: int | None) -> list[models.Record]:
    rows = [] if player_id is None else models.Record.objects.filter(player_id=player_id)
    return sorted(rows, key=lambda record: TABLES.index(record.table))


def plaques(player_id: int | None) -> list[Plaque]:
    return [
        Plaque(Kind.CHIPS, "All rules", record)
        if record.table == Kind.CHIPS
        else Plaque(Kind.POINTS, NAMES[record.table], record)
        for record in records_of(player_id)
    ]
