"""A game as it is saved, and its stored form."""

import uuid
from dataclasses import dataclass, field
from string import ascii_letters
from typing import Any

from game.engine.amounts import from_halves, halves
from game.engine.boxes import check_bets, from_spelling, spelled
from game.engine.cards import DECK, Card
from game.engine.game_types import GameType
from game.engine.games import Game
from game.engine.moves import Move
from game.engine.replay import replay
from game.engine.round import Round
from game.engine.rules import Rules, from_query
from game.engine.seating import ALONE, SPOTS, Seat, Seating, Tap
from game.engine.shoe import Shoe, check_phrase, check_secret
from game.engine.side_bets import Side

_LETTERS = dict(zip(DECK, ascii_letters, strict=True))
_CARDS = dict(zip(ascii_letters, DECK, strict=True))
_LARGEST = 2**62
DAMAGE = (ValueError, LookupError, TypeError, AttributeError)


class UnreadableError(ValueError):
    pass


@dataclass(frozen=True, slots=True)
class SavedGame:
    """`revision` counts every change, so that a form from before the last one can be told stale.

    `hinted` and `counted` have a `move_bit` for each decision of the round. `in_history` says that
    the game has its row there, which it gets with its first deal. `last_form` is a digest of the
    form that made the last change, by which the same form is known if it is sent again.
    `count_given` numbers the last round after which the player gave the running count.
    """

    game: Game
    id: uuid.UUID = field(default_factory=uuid.uuid4)
    revision: int = 0
    hinted: int = 0
    counted: int = 0
    in_history: bool = False
    new_best: bool = False
    last_form: str = ""
    count_given: int = 0


def stored(saved: SavedGame) -> dict[str, Any]:
    game = saved.game
    return {
        "id": saved.id.hex,
        "turn": saved.revision,
        "hinted": saved.hinted,
        "counted": saved.counted,
        "in_history": saved.in_history,
        "new_best": saved.new_best,
        "last_form": saved.last_form,
        "count_given": saved.count_given,
        "kind": game.type.value,
        "rules": game.rules.stored,
        "balance": halves(game.balance),
        "secret": game.shoe.secret,
        "phrase": game.shoe.phrase,
        "order": _letters(game.shoe.order),
        "dealt": game.shoe.dealt,
        "next_secret": game.next_secret,
        "next_phrase": game.next_phrase,
        "round": game.round and _stored_round(game.round),
        "rounds": game.rounds,
        "streak": game.streak,
        "last_bets": spelled(game.last_bets),
        "tapped": [[chip, str(spot)] for chip, spot in game.tapped],
        "ran_dry": game.ran_dry,
        "seating": None if game.seating == ALONE else stored_seating(game.seating),
    }


def restored(data: Any) -> SavedGame:
    """Read a stored game back. Whatever is wrong with it, the error is `UnreadableError`."""
    try:
        return SavedGame(
            _restored_game(data),
            uuid.UUID(data["id"]),
            _count(data["turn"]),
            _count(data["hinted"]),
            _count(data["counted"]),
            bool(data["in_history"]),
            bool(data["new_best"]),
            str(data.get("last_form", "")),
            _count(data.get("count_given", 0)),
        )
    except DAMAGE as error:
        # The error's own text could quote the shoe.
        raise UnreadableError(type(error).__name__) from None


def stored_seating(seating: Seating) -> dict[str, Any]:
    return {
        "hands": seating.hands,
        "computers": seating.computers,
        "seat": seating.seat.value,
        "side_bets": [side.value for side in seating.sides],
    }


def restored_seating(data: Any) -> Seating:
    sides = tuple(map(Side, data["side_bets"]))
    return Seating(_count(data["hands"]), _count(data["computers"]), Seat(data["seat"]), sides)


def rules_of(data: Any) -> Rules | None:
    """A stored choice of rules, or None where there is none that can be read."""
    try:
        return from_query(data["rules"])
    except DAMAGE:
        return None


def _stored_round(state: Round) -> dict[str, Any]:
    # The cards and moves are enough: the engine works out the rest again.
    return {
        "boxes": spelled(state.boxes),
        "balance": halves(state.balance),
        "cards": _letters(state.cards),
        "moves": " ".join(state.moves),
    }


def _restored_game(data: Any) -> Game:
    rules = from_query(data["rules"])
    order, dealt = _cards(data["order"]), _count(data["dealt"])
    shoe = Shoe(data["secret"], data["phrase"], order, dealt, rules.deck)
    game = Game(
        GameType(data["kind"]),
        rules,
        from_halves(_count(data["balance"])),
        shoe,
        data["next_secret"],
        data["next_phrase"],
        None if data["round"] is None else _restored_round(data["round"], rules),
        _count(data["rounds"]),
        _count(data["streak"]),
        from_spelling(data["last_bets"]),
        tuple(Tap(_count(chip), SPOTS[spot]) for chip, spot in data["tapped"]),
        bool(data["ran_dry"]),
        ALONE if data["seating"] is None else restored_seating(data["seating"]),
    )
    _check(game)
    return game


def _restored_round(data: Any, rules: Rules) -> Round:
    balance = from_halves(_count(data["balance"]))
    moves = map(Move, data["moves"].split())
    return replay(rules, from_spelling(data["boxes"]), balance, _cards(data["cards"]), moves)


def _check(game: Game) -> None:
    for secret, phrase in (
        (game.shoe.secret, game.shoe.phrase),
        (game.next_secret, game.next_phrase),
    ):
        check_secret(secret)
        check_phrase(phrase)
    if len(game.shoe.order) != game.rules.shoe_size or game.shoe.left < 0:
        raise ValueError("the shoe does not fit the rules")
    if game.in_play and game.in_play.balance != game.balance:
        raise ValueError("the round does not fit the balance")
    if game.in_play and game.in_play.box.computer:
        raise ValueError("the round does not wait for the player")
    if not all(chip in game.format.bets and game.seating.has(spot) for chip, spot in game.tapped):
        raise ValueError("no such chip or circle")
    if game.last_bets:
        check_bets([box for box in game.last_bets if any(box)], _LARGEST)
    if len(game.last_bets) not in (0, game.seating.hands):
        raise ValueError("the bets do not fit the boxes")


def _count(number: Any) -> int:
    if type(number) is not int or not 0 <= number < _LARGEST:
        raise ValueError("not a count")
    return number


def _letters(cards: tuple[Card, ...]) -> str:
    return "".join(map(_LETTERS.__getitem__, cards))


def _cards(letters: str) -> tuple[Card, ...]:
    return tuple(map(_CARDS.__getitem__, letters))
