"""The records and fingerprints that stand beside the felt."""

from dataclasses import dataclass

from game.engine.amounts import written
from game.engine.games import Game
from game.records.writing import Bests


@dataclass(frozen=True, slots=True)
class Ledger:
    figures: tuple[tuple[str, str], ...]
    fingerprint: str
    next_fingerprint: str
    played: bool


def ledger(game: Game, records: Bests) -> Ledger:
    best = "–" if records.best_total is None else written(records.best_total)
    first = ("Streak now", str(game.streak)) if game.format.endless else ("Best total", best)
    return Ledger(
        (
            first,
            ("Most held", written(records.most_held)),
            ("Longest streak", str(records.longest_streak)),
        ),
        game.shoe.fingerprint,
        game.next_fingerprint,
        played=game.rounds > 0,
    )
