"""The records and fingerprints that stand beside the felt."""

from dataclasses import dataclass

from game.engine.amounts import written
from game.engine.games import Game
from game.records.writing import Bests, has_best_total, record_table


@dataclass(frozen=True, slots=True)
class Ledger:
    figures: tuple[tuple[str, str], ...]
    fingerprint: str
    next_fingerprint: str
    played: bool


def ledger(game: Game, records: Bests) -> Ledger:
    best = "–" if records.best_total is None else written(records.best_total)
    has_best = has_best_total(record_table(game))
    first = ("Best total", best) if has_best else ("Streak now", str(game.streak))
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
