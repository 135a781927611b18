"""A round as the player may see it. Templates get this and never the round, so nothing leaks."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import NamedTuple

from game.display import story
from game.display.rulebook import Lettering, lettering
from game.display.vocabulary import POINTS, Vocabulary
from game.display.words import dealers_total, signed, total_name
from game.engine import cards
from game.engine.amounts import Amount, written
from game.engine.cards import Card
from game.engine.hand import Hand, Outcome
from game.engine.round import Round
from game.engine.rules import Rules

TALLEST_STACK = 8


class Face(NamedTuple):
    """A card on the felt, None if face down, and the steps at which it slides in and turns over."""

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
    tone: str = ""
    net: str = ""
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Scene:
    """`motion_steps` is how long the new cards take to land. `spoken` is for the live region.

    `placed` says that the stake has just been put down or raised. `won` lies beside it.
    """

    lettering: Lettering
    message: str
    dealer: ShownHand | None = None
    hands: tuple[ShownHand, ...] = ()
    stake: Stake | None = None
    insurance: str = ""
    tone: str = ""
    motion_steps: int = 0
    spoken: str = ""
    placed: bool = False
    won: Stake | None = None
    blackjack: bool = False


def empty_scene(
    rules: Rules, words: Vocabulary, message: str, tapped: tuple[int, ...] = ()
) -> Scene:
    pieces = tuple(words.piece_of(chip) for chip in tapped[-TALLEST_STACK:])
    stake = Stake(written(sum(tapped)), pieces) if tapped else None
    return Scene(lettering(rules, words), message, stake=stake, spoken=message)


def scene(
    state: Round,
    words: Vocabulary = POINTS,
    *,
    since: Round | None = None,
    dealt: bool = False,
    totals: bool = True,
) -> Scene:
    """The round, still; or in motion, if it was just `dealt` or has moved on `since` a state.

    Without `totals` the player must add up for themselves until the round is over, as in a casino.
    """
    hands, dealer, motion_steps = _faces(state, None if dealt else since or state)
    message = story.message(state, words, totals=totals)
    shown = tuple(_shown(state, place, faces, words) for place, faces in enumerate(hands))
    dealers = ShownHand(
        "Dealer", dealer, dealers_total(state.dealer_shown), _was(dealer, dealers_total)
    )
    if not totals:
        dealers, *held = (_untotalled(hand, state.finished) for hand in (dealers, *shown))
        shown = tuple(held)
    alone, each = len(shown) == 1, shown if state.finished and len(shown) > 1 else ()
    results = (f"{hand.name}: {hand.outcome}. {hand.reason}." for hand in each)
    winnings = state.result(state.hands[0])
    return Scene(
        lettering(state.rules, words),
        message,
        dealers,
        shown,
        stake=shown[0].stake if alone else None,
        insurance=written(state.insurance) if state.insurance and not state.peeked else "",
        tone=_tone(state.net) if state.finished else "",
        motion_steps=motion_steps,
        spoken=" ".join(filter(None, [*map(_spoken, (*shown, dealers)), *results, message])),
        placed=dealt or bool(since and state.hands[0].bet > since.hands[0].bet),
        won=Stake(signed(winnings), _pieces(winnings, words)) if alone and winnings > 0 else None,
        blackjack=state.hands[0].outcome is Outcome.BLACKJACK,
    )


def _untotalled(hand: ShownHand, finished: bool) -> ShownHand:
    return replace(hand, total=hand.total if finished else "", was=hand.was and "")


def _faces(
    state: Round, before: Round | None
) -> tuple[list[tuple[Face, ...]], tuple[Face, ...], int]:
    """Each hand's cards and the dealer's. New ones get their steps in dealing order."""
    hole = state.dealer[1] if state.finished else None
    if before is None:
        first, second = state.hands[0].cards
        dealer = (Face(state.up, 1), Face(hole, 3, 4 if hole else None))
        return [(Face(first, 0), Face(second, 2))], dealer, 5 if hole else 4
    step = count()
    held = [len(hand.cards) for hand in before.hands]
    if len(state.hands) > len(before.hands):
        held[before.active : before.active + 1] = [1, 1]
    hands = [
        tuple(Face(card, None if n < old else next(step)) for n, card in enumerate(hand.cards))
        for hand, old in zip(state.hands, held, strict=True)
    ]
    turning = state.finished and not before.finished
    turned = Face(hole, None, next(step) if turning else None)
    if turning and len(state.dealer) > 2:
        next(step)  # Time to read the hole card before the next one covers it.
    drawn = tuple(Face(card, next(step) if turning else None) for card in state.dealer_shown[2:])
    return hands, (Face(state.up), turned, *drawn), next(step)


def _shown(state: Round, place: int, faces: tuple[Face, ...], words: Vocabulary) -> ShownHand:
    hand = state.hands[place]
    result = state.result(hand)
    return ShownHand(
        f"Hand {place + 1}" if hand.from_split else "You",
        faces,
        total_name(hand.cards, from_split=hand.from_split),
        _was(faces, partial(total_name, from_split=True)),
        active=hand.from_split and not state.finished and place == state.active,
        stake=_stake(hand, words),
        outcome=_tone(result).capitalize() if hand.outcome else "",
        tone=_tone(result) if hand.outcome else "",
        net=signed(result) if result else "",
        reason=story.reason(state, hand, words),
    )


def _tone(result: Amount) -> str:
    return "win" if result > 0 else "lose" if result else "push"


def _stake(hand: Hand, words: Vocabulary) -> Stake:
    """A doubled bet is the opening one twice."""
    pieces = _pieces(hand.bet // 2, words) * 2 if hand.doubled else _pieces(hand.bet, words)
    return Stake(written(hand.bet), pieces[:TALLEST_STACK])


def _pieces(amount: Amount, words: Vocabulary) -> tuple[str, ...]:
    """As few as will do. What is less than the smallest piece is not drawn."""
    left, pieces = int(amount), list[str]()
    for size in reversed(words.sizes):
        number, left = divmod(left, size)
        pieces += [words.piece_of(size)] * min(number, TALLEST_STACK)
    return tuple(pieces[:TALLEST_STACK])


def _moves(face: Face) -> bool:
    return face.slides is not None or face.flips is not None


def _was(faces: tuple[Face, ...], name: Callable[[tuple[Card, ...]], str]) -> str | None:
    if not any(map(_moves, faces)):
        return None
    old = tuple(face.card for face in faces if face.card and not _moves(face))
    return name(old) if old else ""


def _spoken(hand: ShownHand) -> str:
    new = [cards.name(face.card) for face in hand.faces if face.card and _moves(face)]
    if not new:
        return ""
    dealt = f"{hand.name}: {', '.join(new)}."
    return f"{dealt} {hand.total}." if hand.total else dealt
