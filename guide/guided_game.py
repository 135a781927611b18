"""Learn's game. It is all in the address: ?hands=stand.hit,stand. is at the third hand."""

from typing import NamedTuple

from game.coach.grading import Basis
from game.coach.verdict import Verdict
from game.display.vocabulary import vocabulary_of
from game.engine.amounts import Amount
from game.engine.errors import MoveError
from game.engine.game_types import Format
from game.engine.notation import read_moves
from guide.lessons import FIRST_SOFT_HAND, GAME_TYPE, LESSONS, Lesson
from guide.played_example import Play, show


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
