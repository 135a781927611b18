"""One hand as the felt shows it: its cards, its total, its stake and how it ended."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from game.display import story
from game.display.motion import Face, Motion
from game.display.vocabulary import Vocabulary
from game.display.words import dealers_total, signed, total_name
from game.engine import cards
from game.engine.amounts import Amount, written
from game.engine.cards import Card
from game.engine.hand import Hand, Outcome
from game.engine.round import Round

TALLEST_STACK = 8

_GIVEN_UP = (Outcome.SURRENDER, Outcome.RESCUE)
_LOST = (Outcome.LOSE, Outcome.BUST, Outcome.FORFEIT)


class Stake(NamedTuple):
    """`amount` is the player's own, and blank on a free hand. `free` is the house's."""

    amount: str
    pieces: tuple[str, ...]
    free: str = ""


class ShownHand(NamedTuple):
    """`was` is the total to show until the new cards have landed; None if there are none.

    `points` is the total's bare number, for where there is no room. `landed` is the step after
    the last thing that happens to it. An `early` outcome did not wait for the dealer.
    """

    name: str
    faces: tuple[Face, ...]
    total: str
    was: str | None = None
    points: str = ""
    active: bool = False
    stake: Stake | None = None
    outcome: str = ""
    tone: str = ""
    net: str = ""
    reason: str = ""
    landed: int = 0
    early: bool = False
    given_up: bool = False

    def untotalled(self, finished: bool) -> "ShownHand":
        hidden = self._replace(was=self.was and "")
        return hidden if finished else hidden._replace(total="", points="")

    @property
    def new_cards(self) -> str:
        return self._in_words([face.card for face in self.faces if face.card and face.moves])

    @property
    def spoken(self) -> str:
        """For the live region, which reads each card once."""
        return (new := self.new_cards) and f"{self.name}: {new}"

    @property
    def line(self) -> str:
        held = self._in_words([face.card for face in self.faces if face.card])
        return f"{held} {self.outcome}." if self.outcome else held

    def _in_words(self, told: list[Card]) -> str:
        if not told:
            return ""
        dealt = f"{', '.join(map(cards.name, told))}."
        return f"{dealt} {self.total}." if self.total else dealt


def shown_hand(state: Round, place: int, name: str, moved: Motion, words: Vocabulary) -> ShownHand:
    hand = state.hands[place]
    faces, result = moved.faces(hand), state.result(hand)
    steps = [face.slides for face in faces if face.slides is not None]
    if hand.outcome in _GIVEN_UP and hand.box in moved.turns:
        steps.append(moved.turns[hand.box][0])
    # A free hand loses nothing, and has lost all the same.
    ended = "lose" if hand.outcome in _LOST else tone(result) if hand.outcome else ""
    return ShownHand(
        name,
        faces,
        total_name(hand.cards, from_split=hand.from_split),
        _was(faces, partial(total_name, from_split=True)),
        str(hand.total.points),
        active=len(state.hands) > 1 and not state.finished and place == state.active,
        stake=_stake(hand, words),
        outcome=ended.capitalize(),
        tone=ended,
        net=signed(result) if result or ended == "lose" else "",
        reason=story.reason(state, hand, words) if hand.outcome else "",
        landed=max(steps, default=-1) + 1,
        early=hand.outcome in (*_GIVEN_UP, Outcome.EVEN_MONEY) or story.ended_at_once(state, hand),
        given_up=hand.outcome in _GIVEN_UP,
    )


def shown_dealer(state: Round, moved: Motion) -> ShownHand:
    faces = moved.dealers(state)
    total = dealers_total(state.dealer_shown)
    if points := story.pushing_total(state):
        total = f"Push on {points}"
    return ShownHand("Dealer", faces, total, _was(faces, dealers_total))


def tone(result: Amount) -> str:
    return "win" if result > 0 else "lose" if result else "push"


@lru_cache(maxsize=256)
def pieces(amount: int, words: Vocabulary, most: int = TALLEST_STACK) -> tuple[str, ...]:
    """As few as will do. What is less than the smallest piece is not drawn."""
    stack = list[str]()
    for size in reversed(words.sizes):
        number, amount = divmod(amount, size)
        stack += [words.piece_of(size)] * min(number, most)
    return tuple(stack[:most])


def _stake(hand: Hand, words: Vocabulary) -> Stake:
    """A doubled bet is the opening one twice."""
    twice = hand.doubled and not hand.free
    stack = pieces(hand.bet // 2, words) * 2 if twice else pieces(hand.bet, words)
    own, free = (written(amount) if amount else "" for amount in (hand.bet, hand.free))
    return Stake(own, stack[:TALLEST_STACK], free)


def _was(faces: tuple[Face, ...], name: Callable[[tuple[Card, ...]], str]) -> str | None:
    if not any(face.moves for face in faces):
        return None
    old = tuple(face.card for face in faces if face.card and not face.moves)
    return name(old) if old else ""
