"""The counters, the chips and Deal: what is under the felt between rounds."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString

from game.engine.amounts import written
from game.engine.games import CHIPS, POINTS_BETS, Game, Kind
from game.felt.drawing import draw


class Piece(NamedTuple):
    """A counter or a chip to choose. `thin` warns that it leaves nothing for a double or split."""

    value: int
    symbol: str
    key: int
    affordable: bool
    chosen: bool = False
    thin: bool = False


@dataclass(frozen=True, slots=True)
class Betting:
    kind: Kind
    pieces: tuple[Piece, ...]
    deal: str
    ready: bool
    thin: bool
    tapped: bool

    @property
    def drawn(self) -> SafeString:
        return _drawn(self)


def betting(game: Game) -> Betting:
    bet, tapped = game.ready_bet, sum(game.tapped)
    again = "Deal again" if bet and game.last_bet and not tapped else "Deal"
    if game.kind is Kind.POINTS:
        counters = tuple(
            Piece(
                size,
                f"counter-{size}",
                key,
                affordable=size <= game.balance,
                chosen=size == (bet or POINTS_BETS[0]),
                thin=game.leaves_nothing(size),
            )
            for key, size in enumerate(POINTS_BETS, start=1)
        )
        return Betting(game.kind, counters, again, ready=True, thin=False, tapped=False)
    chips = tuple(
        Piece(size, f"chip-{size}", key, affordable=tapped + size <= game.balance)
        for key, size in enumerate(CHIPS, start=1)
    )
    deal = f"{again} · {written(bet)}" if bet else again
    thin = bool(bet) and game.leaves_nothing(bet)
    return Betting(game.kind, chips, deal, bool(bet), thin, bool(tapped))


@lru_cache(maxsize=512)
def _drawn(betting: Betting) -> SafeString:
    return draw("table/_betting.jinja", betting=betting)
