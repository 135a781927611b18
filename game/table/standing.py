"""Where a game stands, for the pages that offer to go on with it or to end it."""

from dataclasses import dataclass

from game.display.vocabulary import vocabulary_of
from game.engine.amounts import written
from game.engine.games import Game


@dataclass(frozen=True, slots=True)
class Standing:
    """`staked` is empty between rounds."""

    under_way: bool
    rules_name: str
    progress: str
    balance: str
    staked: str


def standing(game: Game) -> Standing:
    number, length = game.rounds + 1, game.format.length
    unit = vocabulary_of(game.type).unit
    return Standing(
        under_way=game.played and not game.over,
        rules_name=game.rules.name,
        progress=f"round {number} of {length}" if length else f"round {number:,}",
        balance=f"{written(game.in_hand)} {unit}",
        staked=f"{written(game.in_play.staked)} {unit}" if game.in_play else "",
    )
