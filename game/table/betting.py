"""Between rounds: the chips to choose, the key that deals, and the circles to put chips on."""

from typing import NamedTuple

from game.display.boxes import CIRCLES, Circle, ShownBox, circle
from game.display.vocabulary import Vocabulary
from game.display.words import box_names
from game.engine.amounts import written
from game.engine.boxes import Box
from game.engine.games import Game
from game.engine.seating import Spot

_ORDINALS = ("first", "second", "third")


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
    can_undo: bool = False
    can_clear: bool = False


def betting(game: Game, words: Vocabulary) -> Betting | None:
    if game.in_play or game.over or game.broke:
        return None
    bet, stacked = game.ready_bet, game.format.stacked
    tapped = sum(tap.chip for tap in game.tapped)
    deal = "Deal again" if bet and game.last_bets and not tapped else "Deal"
    pieces = tuple(
        Piece(
            size,
            words.piece_of(size),
            key,
            affordable=tapped + size <= game.balance,
            chosen=not stacked and size == (bet or game.format.smallest_bet),
            thin=not stacked and game.leaves_nothing((Box(size),)),
        )
        for key, size in enumerate(game.format.bets, start=1)
    )
    if not (stacked and bet):
        return Betting(stacked, pieces, deal, idle=stacked, thin=False)
    return Betting(
        stacked,
        pieces,
        f"{deal} · {written(bet)}",
        idle=False,
        thin=game.leaves_nothing(game.ready_bets),
        can_undo=bool(tapped),
        can_clear=bool(tapped) or not game.seating.one_circle,
    )


def seated(game: Game, dealt: tuple[ShownBox, ...], words: Vocabulary) -> tuple[ShownBox, ...]:
    """Every box of the table, with all its circles. Those that were `dealt` keep their cards."""
    seating = game.seating
    bets = game.last_bets if dealt else game.ready_bets or seating.bets(())
    boxes, with_cards, own = seating.around(bets), iter(dealt), iter(range(seating.hands))
    shown = []
    for box, name in zip(boxes, box_names(boxes), strict=True):
        each = next(with_cards) if dealt and box.bet else ShownBox(name, box.computer)
        if not box.computer:
            number, known = next(own), {drawn.side: drawn for drawn in each.circles}
            spots = filter(seating.has, (Spot(number, side) for side in CIRCLES))
            circles = (
                _to_choose(known.get(spot.side) or circle(box, spot.side, words), spot, game)
                for spot in spots
            )
            each = each._replace(circles=tuple(circles))
        shown.append(each)
    return tuple(shown)


def _to_choose(drawn: Circle, spot: Spot, game: Game) -> Circle:
    if game.in_play or game.broke or game.seating.one_circle:
        return drawn
    box = f"your {_ORDINALS[spot.box]} box" if game.seating.hands > 1 else "your box"
    label = f"{spot.side.full_name} on {box}" if spot.side else f"Bet on {box}"
    with_a_bet = next((n for n, box in enumerate(game.last_bets) if box.bet), 0)
    last = game.tapped[-1].spot if game.tapped else Spot(with_a_bet)
    return drawn._replace(spot=str(spot), label=label, chosen=spot == last)
