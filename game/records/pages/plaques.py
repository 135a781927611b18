"""A player’s records, one for each table that they have played at."""

from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from game.display.vocabulary import Vocabulary, vocabulary_of
from game.engine.game_types import GameType
from game.engine.rules import NAMES
from game.records import models, writing

# A game that ends has a record for each rule set, and an endless one has one for all.
TABLES = {
    **{key: (GameType.POINTS, name) for key, name in NAMES.items()},
    **{each.value: (each, "All rules") for each in GameType if each.format.endless},
}
SHARES = {"wins": "Wins", "pushes": "Pushes", "losses": "Losses"}


class Share(NamedTuple):
    """One part of the bar of wins, pushes and losses, in rounds."""

    key: str
    name: str
    start: int
    rounds: int


@dataclass(frozen=True, slots=True)
class Plaque:
    type: GameType
    name: str
    record: models.Record

    @property
    def words(self) -> Vocabulary:
        return vocabulary_of(self.type)

    @property
    def has_best_total(self) -> bool:
        return writing.has_best_total(self.record.table)

    @property
    def shares(self) -> list[Share]:
        counts = (self.record.wins, self.record.pushes, self.record.losses)
        return list(map(Share, SHARES, SHARES.values(), accumulate(counts, initial=0), counts))


def records_of(player_id: int | None) -> list[models.Record]:
    rows = [] if player_id is None else models.Record.objects.filter(player_id=player_id)
    return sorted(rows, key=lambda record: list(TABLES).index(record.table))


def plaques(player_id: int | None) -> list[Plaque]:
    return [Plaque(*TABLES[record.table], record) for record in records_of(player_id)]
