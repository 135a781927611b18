"""The boxes of a table with company: who sits at each, its hands, and its circles of chips."""

from collections.abc import Sequence
from typing import NamedTuple

from game.display.hands import ShownHand, pieces, tone
from game.display.motion import Face, Motion
from game.display.vocabulary import Vocabulary
from game.display.words import box_names, signed
from game.engine.amounts import written
from game.engine.boxes import Box
from game.engine.round import Round, hole_place
from game.engine.side_bets import Side

# From left to right, with the box's own bet in the middle.
CIRCLES = (Side.PAIRS, None, Side.POKER)


class Circle(NamedTuple):
    """A bet, or the place for one. A side bet's `result` shows from the step `decided` on.

    One with a `spot` can be chosen, as the place for the next chip.
    """

    side: Side | None
    amount: str = ""
    piece: str = ""
    result: str = ""
    tone: str = ""
    prize: str = ""
    decided: int = 0
    spot: str = ""
    label: str = ""
    chosen: bool = False
    free: str = ""

    @property
    def name(self) -> str:
        return self.side.full_name if self.side else ""

    @property
    def short_name(self) -> str:
        return self.name.removeprefix("Perfect ")


class ShownBox(NamedTuple):
    """`turn` is the steps between which someone else plays. A pair lies `unsplit` until then.

    `note` says why a box has no cards. The deal began at one that is `first`.
    """

    name: str
    own: bool
    computer: bool
    hands: tuple[ShownHand, ...] = ()
    circles: tuple[Circle, ...] = ()
    insured: str = ""
    turn: tuple[int, int] | None = None
    unsplit: tuple[Face, ...] = ()
    note: str = ""
    first: bool = False

    @property
    def line(self) -> str:
        """All of someone else's box, to be heard."""
        told = [self._told([hand.line for hand in self.hands]) or f"{self._who}."]
        told += [f"Bet {each.amount}." for each in self.circles if each.amount]
        told += [f"Insured for {self.insured}."] if self.insured else []
        return " ".join([*told, f"{self.note.capitalize()}."] if self.note else told)

    @property
    def spoken(self) -> str:
        """Its new cards, for the live region."""
        if not self.own:
            return self._told([cards for hand in self.hands if (cards := hand.new_cards)])
        won = [
            f"{each.name}: {each.prize}." for each in self.circles if each.prize and each.decided
        ]
        return " ".join(filter(None, [*(hand.spoken for hand in self.hands), *won]))

    @property
    def _who(self) -> str:
        return f"{self.name}, a computer" if self.computer else self.name

    def _told(self, hands: list[str]) -> str:
        return f"{self._who}: {' Next hand: '.join(hands)}" if hands else ""


def circle(box: Box, side: Side | None, words: Vocabulary) -> Circle:
    amount = box.on(side)
    return Circle(side, written(amount), pieces(amount, words)[0]) if amount else Circle(side)


def shown_boxes(
    state: Round, hands: Sequence[ShownHand], moved: Motion, words: Vocabulary
) -> tuple[ShownBox, ...]:
    """`hands` are all of the round's, in its order."""
    held: list[list[ShownHand]] = [[] for _ in state.boxes]
    for hand, shown in zip(state.hands, hands, strict=True):
        held[hand.box].append(shown)
    insured = [0 if state.peeked else stake for stake in state.insured]
    return tuple(
        ShownBox(
            name,
            box.own,
            box.computer,
            tuple(held[n]),
            _circles(state, n, moved, words) if box.own or box.name else (),
            written(insured[n]) if insured[n] else "",
            moved.turns.get(n),
            moved.faces(state.as_dealt(n)) if n in moved.splits else (),
        )
        for n, (box, name) in enumerate(zip(state.boxes, box_names(state.boxes), strict=True))
    )


def _circles(state: Round, number: int, moved: Motion, words: Vocabulary) -> tuple[Circle, ...]:
    """The box's own holds its doubles and splits too."""
    box = state.boxes[number]._replace(bet=sum(hand.bet for hand in state.hands_of(number)))
    circles = {side: circle(box, side, words) for side in CIRCLES if box.on(side)}
    if free := sum(hand.free for hand in state.hands_of(number)):
        circles[None] = circles[None]._replace(free=written(free))
    last_dealt = moved.slides.get(hole_place(len(state.boxes)), -1)
    for bet in state.side_bets:
        if bet.box == number:
            circles[bet.side] = circles[bet.side]._replace(
                result=signed(bet.net),
                tone=tone(bet.net),
                prize=bet.win or "",
                decided=last_dealt + 1,
            )
    return tuple(circles.values())
