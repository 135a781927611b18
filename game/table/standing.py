"""Where a game stands, for the pages that offer to go on with it or to end it."""

from dataclasses import dataclass

from game.engine.amounts import written
from game.engine.games import POINTS_ROUNDS, Game, Kind


@dataclass(frozen=True, slots=True)
class Standing:
    """`staked` is empty between rounds."""

    under_way: bool
    rules_name: str
    progress: str
    balance: str
    staked: str


def standing(game: Game) -> Standing:
    number = game.rounds + 1
    points = game.kind is Kind.POINTS
    return Standing(
        under_way=game.played and not game.over,
        rules_name=game.rules.name,
        progress=f"round {number} of {POINTS_ROUNDS}" if points else f"round {number:,}",
        balance=f"{written(game.in_hand)} {game.kind}",
        staked=f"{written(game.in_play.staked)} {game.kind}" if game.in_play else "",
    )
