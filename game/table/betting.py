"""Between rounds: the chips to choose, the key that deals, and the circles to put chips on."""

from game.display.boxes import CIRCLES, Circle, ShownBox, circle
from game.display.rack import Betting, Piece, chips_to_stack
from game.display.vocabulary import Vocabulary
from game.display.words import box_names
from game.engine.amounts import written
from game.engine.boxes import Box, leaves_nothing
from game.engine.games import Game
from game.engine.seating import Spot

_ORDINALS = ("first", "second", "third")


def betting(game: Game, words: Vocabulary) -> Betting | None:
    if game.in_play or game.over or game.broke:
        return None
    bet, tapped = game.ready_bet, sum(tap.chip for tap in game.tapped)
    deal = "Deal again" if bet and game.last_bets and not tapped else "Deal"
    if not game.format.stacked:
        return Betting(False, _counters(game, words), deal)
    chips = chips_to_stack(game.balance - tapped)
    if not bet:
        return Betting(True, chips, deal, idle=True)
    return Betting(
        True,
        chips,
        f"{deal} · {written(bet)}",
        thin=leaves_nothing(game.rules, game.ready_bets, game.balance),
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
        each = next(with_cards) if dealt and box.bet else ShownBox(name, box.own, box.computer)
        if box.own:
            number, known = next(own), {drawn.side: drawn for drawn in each.circles}
            spots = filter(seating.has, (Spot(number, side) for side in CIRCLES))
            circles = (
                _to_choose(known.get(spot.side) or circle(box, spot.side, words), spot, game)
                for spot in spots
            )
            each = each._replace(circles=tuple(circles))
        shown.append(each)
    return tuple(shown)


def _counters(game: Game, words: Vocabulary) -> tuple[Piece, ...]:
    return tuple(
        Piece(
            size,
            words.piece_of(size),
            key,
            affordable=size <= game.balance,
            chosen=size == (game.ready_bet or game.format.smallest_bet),
            thin=leaves_nothing(game.rules, (Box(size),), game.balance),
        )
        for key, size in enumerate(game.format.bets, start=1)
    )


def _to_choose(drawn: Circle, spot: Spot, game: Game) -> Circle:
    if game.in_play or game.broke or game.seating.one_circle:
        return drawn
    box = f"your {_ORDINALS[spot.box]} box" if game.seating.hands > 1 else "your box"
    label = f"{spot.side.full_name} on {box}" if spot.side else f"Bet on {box}"
    with_a_bet = next((n for n, box in enumerate(game.last_bets) if box.bet), 0)
    last = game.tapped[-1].spot if game.tapped else Spot(with_a_bet)
    return drawn._replace(spot=str(spot), label=label, chosen=spot == last)
