"""When each new card lands, in steps that the stylesheet turns into time."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from game.engine.cards import Card
from game.engine.hand import Hand
from game.engine.moves import PLAYS, Move
from game.engine.round import Round, hole_place

LAST_STEP = 102


class Face(NamedTuple):
    """A card on the felt, None if face down, and the steps at which it slides in and turns over."""

    card: Card | None
    slides: int | None = None
    flips: int | None = None

    @property
    def moves(self) -> bool:
        return self.slides is not None or self.flips is not None


@dataclass(slots=True)
class Motion:
    """`slides` has each new card's step, by its place in the round. `length` is the step after all.

    `turns` has the steps between which someone else plays, by its box. Those in `splits` hold
    one hand until then.
    """

    length: int = 0
    slides: dict[int, int] = field(default_factory=dict)
    turns: dict[int, tuple[int, int]] = field(default_factory=dict)
    splits: set[int] = field(default_factory=set)
    flips: int | None = None

    def faces(self, hand: Hand) -> tuple[Face, ...]:
        return tuple(map(Face, hand.cards, map(self.slides.get, hand.places)))

    def dealers(self, state: Round) -> tuple[Face, ...]:
        up, hole, *drawn = map(Face, state.dealer, map(self.slides.get, state.dealer_places))
        return up, Face(hole.card if state.finished else None, hole.slides, self.flips), *drawn

    def pause(self) -> int:
        self.length += 1
        return self.length - 1

    def deal(self, places: Iterable[int]) -> None:
        self.slides |= {place: self.pause() for place in places}


def motion(state: Round, before: Round | None) -> Motion:
    """What has happened since `before`, or with None since the felt was empty."""
    moved = Motion()
    old_cards = len(before.cards) if before else hole_place(len(state.boxes)) + 1
    if before is None:
        moved.deal(range(old_cards))
    made = list(zip(state.movers, state.moves, strict=True))[len(before.moves) if before else 0 :]
    playing = {box for box, move in made if move in PLAYS and not state.owns(box)}
    for box in range(len(state.boxes)):
        start = moved.pause() if box in playing else None
        places = (place for hand in state.hands_of(box) for place in hand.places)
        moved.deal(sorted(place for place in places if place >= old_cards))
        if start is not None:
            moved.turns[box] = start, moved.length
            if (box, Move.SPLIT) in made and not (before and before.hands_of(box)[1:]):
                moved.splits.add(box)
    if state.finished and not (before and before.finished):
        moved.flips = moved.pause()
        if drawn := state.dealer_places[2:]:
            moved.pause()  # Time to read the hole card before the next one covers it.
            moved.deal(drawn)
    return moved


def timing(step: int, letter: str) -> str:
    """The classes of timing.css that stand for a step: b5, or b5 b-20 for the twenty-fifth."""
    step = min(step, LAST_STEP)
    tens = max(step - 3, 0) // 10 * 10
    return f"{letter}{step - tens} {letter}-{tens}" if tens else f"{letter}{step}"
