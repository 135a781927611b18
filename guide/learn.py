"""The first five minutes: a short points game whose hands are arranged to teach one idea each.

It is all in the address: ?hands=stand.hit,stand. is at the third hand.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.coach.grading import Basis
from game.coach.verdict import Verdict
from game.display.vocabulary import vocabulary_of
from game.engine.amounts import Amount
from game.engine.errors import MoveError
from game.engine.game_types import Format, GameType
from game.engine.moves import Move
from game.engine.notation import read_moves
from game.engine.replay import steps
from game.engine.round import Round
from game.engine.rules import STANDARD
from guide.examples import Play, show
from guide.stacked_decks import BET, deck

GAME_TYPE = GameType.POINTS
RULES = STANDARD


@dataclass(frozen=True, slots=True)
class Lesson:
    """It offers Hit, Stand and whatever is `new`. `moral` must hold however it was played.

    `then` ends the `task`, and stays in view while it is being followed.
    """

    title: str
    cards: str
    task: str
    then: str
    moral: str
    new: tuple[Move, ...] = ()

    @property
    def offered(self) -> tuple[Move, ...]:
        return (Move.HIT, Move.STAND, *self.new)

    def play(self, balance: Amount, moves: Sequence[Move]) -> list[Round]:
        for move in moves:
            if move not in self.offered:
                raise MoveError(f"The hand called “{self.title}” does not offer {move}.")
        return list(steps(RULES, BET, balance, deck(self.cards), moves))


# Until this hand, nothing is called hard or soft.
FIRST_SOFT_HAND = 4

LESSONS = (
    Lesson(
        "Beat the dealer",
        "KS 7D QH TC",
        f"Get closer to 21 than the dealer to win the {BET} points in play. Over 21 is a “bust”. "
        "Kings, queens and jacks count 10, so you have 20.",
        "Press Stand, to keep it.",
        "The dealer’s hidden card turns over when you have finished. The higher total wins, "
        "and a win gains as many points as you had in play.",
    ),
    Lesson(
        "Take a card",
        "5H 9S 3C 9D KD",
        "Number cards count what they say, so you have only 8. Hit takes one more card.",
        "Hit until you have 17 or more, then Stand.",
        "Going over 21 is a bust, and loses at once. Finishing level with the dealer is a push: "
        "you neither win nor lose.",
    ),
    Lesson(
        "Read the dealer’s card",
        "TD 6C 3S KH QS",
        "The dealer must draw up to 17, and from a 6 that often ends over 21. "
        "Your 13 is poor, but let the dealer take the risk.",
        "Stand.",
        "Against a 2 to 6, take few risks. Against a 7 or more, or an ace, the dealer usually "
        "makes a good hand, so keep drawing until you have 17.",
    ),
    Lesson(
        "An ace is 11 or 1",
        "AH 9C 6D TS 8S 5H",
        "An ace counts 11, and the hand is called “soft”. Rather than bust you it drops to 1, "
        "and the hand is “hard”. So soft 17 is safe to draw to.",
        "Hit until hard 17 or more, then Stand.",
        "A hand is soft while its ace counts 11, and hard otherwise. You never have to choose: "
        "the table always shows your best total.",
    ),
    Lesson(
        "Double when ahead",
        "6S 5D 5C KC 9H 3D",
        "You have 11, the best total to draw to, and the dealer shows a weak 5.",
        "Double puts twice as much in play, for exactly one more card.",
        "A double wins or loses twice as much. It is at its best on 10 or 11, when the dealer’s "
        "card is lower than your total.",
        (Move.DOUBLE,),
    ),
    Lesson(
        "Split a pair",
        "8H 7S 8C QD KS JH",
        "Two eights make 16, the worst total there is. Split turns a pair into two hands, each "
        "with its own points in play.",
        "Split once, then Stand on 17 or more.",
        "Each hand of a split wins or loses by itself. Split aces and eights, and keep tens "
        "together: 20 is too good to break up.",
        (Move.SPLIT,),
    ),
    Lesson(
        "Say no to insurance",
        "KD AS 9C 7H",
        "A dealer’s ace brings an offer of insurance, in case the hidden card makes 21, "
        "a “blackjack”. On average it costs more than it saves.",
        "Decline, then Stand.",
        "Insurance is only a guess about the dealer’s hidden card. It does nothing for your own "
        "hand, however good that is.",
        (Move.INSURE, Move.DECLINE),
    ),
    Lesson(
        "Blackjack!",
        "AC 8D JS 9H",
        "",
        "",
        "An ace and a card worth 10, as your first two, are a blackjack. It wins at once, and wins "
        "extra. Only a dealer’s blackjack can tie with it.",
    ),
)


class GuidedGame(NamedTuple):
    """`earlier` is the address of this hand as dealt, and `moves` those made in it since."""

    number: int
    play: Play
    earlier: str
    moves: str
    balance: Amount
    verdicts: list[Verdict]
    over: bool
    lessons: tuple[Lesson, ...] = LESSONS
    format: Format = GAME_TYPE.format

    @property
    def lesson(self) -> Lesson:
        return LESSONS[self.number - 1]

    @property
    def hands(self) -> str:
        """As its address has them."""
        return f"{self.earlier}{self.moves}{'.' * self.over}"

    @property
    def is_finishing(self) -> bool:
        return self.number == len(LESSONS) and not self.play.buttons

    @property
    def knows_soft_hands(self) -> bool:
        return self.number >= FIRST_SOFT_HAND

    @property
    def best_moves(self) -> int:
        return sum(verdict.basis is Basis.BEST for verdict in self.verdicts)

    @property
    def spoken(self) -> str:
        opening = "" if self.moves else f"Hand {self.number}: {self.lesson.title}."
        task = "" if self.moves else self.lesson.task
        closing = f"{task} {self.lesson.then}" if self.play.buttons else self.lesson.moral
        return f"{opening} {self.play.spoken} {closing}".strip()


def read_game(hands: str) -> GuidedGame:
    typed, words = hands.split("."), vocabulary_of(GAME_TYPE)
    balance: Amount = GAME_TYPE.format.start
    earlier, verdicts = "", list[Verdict]()
    for number, (lesson, moves) in enumerate(zip(LESSONS, typed, strict=False), start=1):
        *_, last = states = lesson.play(balance, read_moves(moves))
        play = show(
            states,
            words,
            name="lesson",
            field="hands",
            earlier=earlier,
            offered=lesson.offered,
            dealt=True,
        )
        verdicts += play.verdicts
        balance = last.balance + last.net if last.finished else last.spare
        made = ",".join(last.moves)
        if number == min(len(typed), len(LESSONS)):
            break
        if not last.finished:
            raise MoveError(f"Hand {number} was left unfinished.")
        earlier += f"{made}."
    over = len(typed) > number and last.finished
    return GuidedGame(number, play, earlier, made, balance, verdicts, over)
