"""A round as the player may see it. Templates get this and never the round, so nothing leaks."""

from dataclasses import dataclass

from game.display import story
from game.display.boxes import ShownBox, shown_boxes
from game.display.hands import (
    TALLEST_STACK,
    ShownHand,
    Stake,
    pieces,
    shown_dealer,
    shown_hand,
    tone,
)
from game.display.motion import Motion, motion, timing
from game.display.rulebook import Lettering, lettering
from game.display.vocabulary import POINTS, Vocabulary
from game.display.words import box_names, signed
from game.engine.amounts import written
from game.engine.hand import Outcome
from game.engine.round import Round
from game.engine.rules import Rules

FEW_HANDS, HANDS_ABREAST = 3, 10.4
SIDE_BETS_WIDTH = 1.7  # That of a box which has their circles, in hands.


@dataclass(frozen=True, slots=True)
class Scene:
    """`hands` are the player's own. `spoken` is for the live region.

    `motion_steps` is how long the new cards take to land. `placed` says that the stake has just
    been put down or raised, and `won` lies beside it.

    A table with company has `boxes`. Where they are small, the hand to play is also shown
    `close_up`, once the one that is `leaving` has had its last card.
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
    bonus: bool = False
    blackjack: bool = False
    boxes: tuple[ShownBox, ...] = ()
    close_up: ShownHand | None = None
    leaving: ShownHand | None = None
    in_brief: str = ""

    @property
    def timing(self) -> str:
        return timing(self.motion_steps, "l")

    @property
    def room(self) -> str:
        """On a phone: "roomy" if every hand can be large, "crowded" if they need a second row."""
        if sum(len(box.hands) or 1 for box in self.boxes) <= FEW_HANDS:
            return "roomy"
        columns = (
            max(len(box.hands), 1, SIDE_BETS_WIDTH * bool(box.circles[1:])) for box in self.boxes
        )
        return "crowded" if sum(columns) > HANDS_ABREAST else ""


def empty_scene(
    rules: Rules, words: Vocabulary, message: str, tapped: tuple[int, ...] = ()
) -> Scene:
    stack = tuple(words.piece_of(chip) for chip in tapped[-TALLEST_STACK:])
    stake = Stake(written(sum(tapped)), stack) if tapped else None
    return Scene(lettering(rules, words), message, stake=stake, spoken=message)


def scene(
    state: Round,
    words: Vocabulary = POINTS,
    *,
    since: Round | None = None,
    dealt: bool = False,
    totals: bool = True,
    boxed: bool = False,
) -> Scene:
    """The round, still; or in motion, if it was just `dealt` or has moved on `since` a state.

    Without `totals` the player must add up for themselves until the round is over, as in a casino.
    One box with no side bet has the felt to itself, unless it is `boxed` like several.
    """
    moved = motion(state, None if dealt else since) if dealt or since else Motion()
    dealer = shown_dealer(state, moved)
    hands = [shown_hand(state, n, name, moved, words) for n, name in enumerate(_names(state))]
    if not totals:
        dealer, *hands = (hand.untotalled(state.finished) for hand in (dealer, *hands))
    own = tuple(
        shown for hand, shown in zip(state.hands, hands, strict=True) if state.owns(hand.box)
    )
    boxed = boxed or len(state.boxes) > 1 or state.box.staked > state.bet
    boxes = shown_boxes(state, hands, moved, words) if boxed else ()
    message = story.message(state, words, totals=totals)
    cards = [box.spoken for box in boxes] or [hand.spoken for hand in own]
    each = own if state.finished and len(own) > 1 else ()
    results = (f"{hand.name}: {hand.outcome}. {hand.reason}." for hand in each)
    alone = len(own) == 1 and not boxed
    winnings = state.result(state.hands[0]) if alone else 0
    return Scene(
        lettering(state.rules, words),
        message,
        dealer,
        own,
        stake=own[0].stake if alone else None,
        insurance="" if boxed or state.peeked or not state.insurance else written(state.insurance),
        tone=tone(state.net) if state.finished and own else "",
        motion_steps=moved.length,
        spoken=" ".join(filter(None, [*cards, dealer.spoken, *results, message])),
        placed=dealt or bool(since and state.hands[0].bet > since.hands[0].bet),
        won=Stake(signed(winnings), pieces(int(winnings), words)) if winnings > 0 else None,
        bonus=state.finished and bool(story.bonuses(state)),
        blackjack={hand.outcome for hand in state.own_hands} == {Outcome.BLACKJACK},
        boxes=boxes,
        in_brief=story.in_brief(state, words) if boxed else "",
        close_up=hands[state.active] if boxed and not state.finished else None,
        leaving=hands[since.active] if boxed and since and _left(since, state, moved) else None,
    )


def _names(state: Round) -> list[str]:
    """The player's hands are numbered across all their boxes."""
    boxes, own = box_names(state.boxes), len(state.own_hands)
    numbered = (f"Hand {n}" if own > 1 else "You" for n in range(1, own + 1))
    return [next(numbered) if state.owns(hand.box) else boxes[hand.box] for hand in state.hands]


def _left(before: Round, state: Round, moved: Motion) -> bool:
    """Whether play has gone on from the hand that was asked, with cards still to land."""
    return moved.length > 0 and (state.finished or state.active != before.active)
