"""A round as the player may see it. Templates get this and never the round, so nothing leaks."""

from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from game.engine import cards
from game.engine.amounts import written
from game.engine.cards import Card
from game.engine.games import CHIPS, POINTS_BETS, Kind
from game.engine.hand import Hand
from game.engine.round import Round
from game.engine.rules import Rules
from game.felt import story, words

TALLEST_STACK = 8


class Face(NamedTuple):
    """A card on the felt; `card` is None face down. Beats say when it slides in and turns over."""

    card: Card | None
    slides: int | None = None
    flips: int | None = None


@dataclass(frozen=True, slots=True)
class Stake:
    amount: str
    pieces: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ShownHand:
    """`was` is the total to show until the new cards have landed; None if there are none."""

    name: str
    faces: tuple[Face, ...]
    total: str
    was: str | None = None
    active: bool = False
    stake: Stake | None = None
    outcome: str = ""
    net: str = ""
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Scene:
    """`beats` counts the steps of the motion. `spoken` is for the live region."""

    lines: tuple[str, str, str]
    message: str
    dealer: ShownHand | None = None
    hands: tuple[ShownHand, ...] = ()
    stake: Stake | None = None
    insurance: str = ""
    tone: str = ""
    beats: int = 0
    spoken: str = ""


def empty_scene(rules: Rules, kind: Kind, message: str, tapped: tuple[int, ...] = ()) -> Scene:
    pieces = tuple(f"chip-{chip}" for chip in tapped[-TALLEST_STACK:])
    stake = Stake(written(sum(tapped)), pieces) if tapped else None
    return Scene(words.felt_lines(rules, kind), message, stake=stake, spoken=message)


def scene(
    state: Round, kind: Kind = Kind.POINTS, *, since: Round | None = None, dealt: bool = False
) -> Scene:
    """The round, still; or in motion, if it was just `dealt` or has moved on `since` a state."""
    hands, dealer, beats = _faces(state, None if dealt else since or state)
    message = story.message(state, kind)
    shown = tuple(_shown(state, place, faces, kind) for place, faces in enumerate(hands))
    dealers = ShownHand("Dealer", dealer, words.total_name(state.dealer_shown), _was(dealer))
    net = state.net
    each = shown if state.finished and len(shown) > 1 else ()
    results = (f"{hand.name}: {hand.outcome}. {hand.reason}." for hand in each)
    return Scene(
        words.felt_lines(state.rules, kind),
        message,
        dealers,
        shown,
        stake=shown[0].stake if len(shown) == 1 else None,
        insurance=written(state.insurance) if state.insurance and not state.peeked else "",
        tone=("win" if net > 0 else "lose" if net else "push") if state.finished else "",
        beats=beats,
        spoken=" ".join(filter(None, [*map(_spoken, (*shown, dealers)), *results, message])),
    )


def _faces(
    state: Round, before: Round | None
) -> tuple[list[tuple[Face, ...]], tuple[Face, ...], int]:
    """Each hand's cards and the dealer's. New ones get their beats in dealing order."""
    hole = state.dealer[1] if state.finished else None
    if before is None:
        first, second = state.hands[0].cards
        dealer = (Face(state.up, 1), Face(hole, 3, 4 if hole else None))
        return [(Face(first, 0), Face(second, 2))], dealer, 5 if hole else 4
    beat = count()
    held = [len(hand.cards) for hand in before.hands]
    if len(state.hands) > len(before.hands):
        held[before.active : before.active + 1] = [1, 1]
    hands = [
        tuple(Face(card, None if n < old else next(beat)) for n, card in enumerate(hand.cards))
        for hand, old in zip(state.hands, held, strict=True)
    ]
    turning = state.finished and not before.finished
    turned = Face(hole, None, next(beat) if turning else None)
    if turning and len(state.dealer) > 2:
        next(beat)  # Time to read the hole card before the next one covers it.
    drawn = tuple(Face(card, next(beat) if turning else None) for card in state.dealer_shown[2:])
    return hands, (Face(state.up), turned, *drawn), next(beat)


def _shown(state: Round, place: int, faces: tuple[Face, ...], kind: Kind) -> ShownHand:
    hand = state.hands[place]
    result = state.result(hand)
    return ShownHand(
        f"Hand {place + 1}" if hand.from_split else "You",
        faces,
        words.total_name(hand.cards, from_split=hand.from_split),
        _was(faces),
        active=hand.from_split and not state.finished and place == state.active,
        stake=_stake(hand, kind),
        outcome=story.OUTCOME_NAMES[hand.outcome] if hand.outcome else "",
        net=words.signed(result) if result else "",
        reason=story.reason(state, hand, kind),
    )


def _stake(hand: Hand, kind: Kind) -> Stake:
    """The bet in the fewest pieces. A doubled bet is the opening one twice."""
    sort, sizes = ("counter", POINTS_BETS) if kind is Kind.POINTS else ("chip", CHIPS)
    left = hand.bet // 2 if hand.doubled else hand.bet
    pieces: list[str] = []
    for size in reversed(sizes):
        number, left = divmod(left, size)
        pieces += [f"{sort}-{size}"] * min(number, TALLEST_STACK)
    pieces = pieces * 2 if hand.doubled else pieces
    return Stake(written(hand.bet), tuple(pieces[:TALLEST_STACK]))


def _moves(face: Face) -> bool:
    return face.slides is not None or face.flips is not None


def _was(faces: tuple[Face, ...]) -> str | None:
    if not any(map(_moves, faces)):
        return None
    old = tuple(face.card for face in faces if face.card and not _moves(face))
    return words.total_name(old, from_split=True) if old else ""


def _spoken(hand: ShownHand) -> str:
    new = [cards.name(face.card) for face in hand.faces if face.card and _moves(face)]
    if not new:
        return ""
    return f"{hand.name}: {', '.join(new)}. {hand.total}."
