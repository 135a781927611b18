"""The counters, the chips and Deal: what is under the felt between rounds."""

from typing import NamedTuple

from game.display.vocabulary import Vocabulary
from game.engine.amounts import written
from game.engine.games import Game


class Piece(NamedTuple):
    """A counter or a chip to choose. `thin` warns that it leaves too little to double or split."""

    value: int
    symbol: str
    key: int
    affordable: bool
    chosen: bool
    thin: bool


class Betting(NamedTuple):
    """Pieces are either `stacked` into a bet, or one of them is picked."""

    stacked: bool
    pieces: tuple[Piece, ...]
    deal: str
    idle: bool
    thin: bool
    tapped: bool


def betting(game: Game, words: Vocabulary) -> Betting:
    bet, tapped, stacked = game.ready_bet, sum(game.tapped), game.format.stacked
    deal = "Deal again" if bet and game.last_bet and not tapped else "Deal"
    pieces = tuple(
        Piece(
            size,
            words.piece_of(size),
            key,
            affordable=tapped + size <= game.balance,
            chosen=not stacked and size == (bet or game.format.smallest_bet),
            thin=not stacked and game.leaves_nothing(size),
        )
        for key, size in enumerate(game.format.bets, start=1)
    )
    if not (stacked and bet):
        return Betting(stacked, pieces, deal, idle=stacked, thin=False, tapped=False)
    deal, thin = f"{deal} · {written(bet)}", game.leaves_nothing(bet)
    return Betting(stacked, pieces, deal, idle=False, thin=thin, tapped=bool(tapped))
