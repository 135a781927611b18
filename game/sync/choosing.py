"""Of the unfinished games that want one save slot, the player keeps one."""

from dataclasses import dataclass

from game.display.scene import Scene, empty_scene, scene
from game.display.vocabulary import vocabulary_of
from game.engine.amounts import written
from game.seat import play
from game.seat.saved import SavedGame
from game.seat.seat import Seat


@dataclass(frozen=True, slots=True)
class Candidate:
    """`at_stake` is what giving the game up would lose, if a round is in play."""

    id: str
    origin: str
    rules_name: str
    rounds: str
    balance: str
    at_stake: str
    scene: Scene


def in_question(seat: Seat) -> list[SavedGame]:
    """The games of the first slot that has any waiting, the account's own first."""
    waiting = seat.waiting
    if not waiting:
        return []
    slot = waiting[0].game.kind
    return [saved for saved in (seat.game(slot), *waiting) if saved and saved.game.kind is slot]


def as_they_stand(games: list[SavedGame]) -> str:
    """Changes whenever any of the games does, so that none is given up unseen."""
    return " ".join(f"{saved.id.hex}.{saved.turn}" for saved in games)


def keep(seat: Seat, kept: SavedGame, games: list[SavedGame]) -> None:
    for saved in games:
        if saved is not kept:
            play.give_up(seat, saved, kept.game)
    seat.put(kept)
    seat.active = kept.game.kind
    seat.waiting = [saved for saved in seat.waiting if saved.game.kind is not seat.active]


def candidate(saved: SavedGame, seat: Seat) -> Candidate:
    game, words = saved.game, vocabulary_of(saved.game.kind)
    brought_in = any(waiting.id == saved.id for waiting in seat.waiting)
    return Candidate(
        saved.id.hex,
        "Played as a guest" if brought_in else "Saved in your account",
        game.rules.name,
        f"{game.rounds:,}" if game.format.endless else f"{game.rounds} of {game.format.length}",
        written(game.in_hand),
        written(game.balance - game.in_play.spare) if game.in_play else "",
        scene(game.round, words)
        if game.round
        else empty_scene(game.rules, words, "Ready to deal."),
    )
