"""The screen that ends a game: how well it was played, and then how it came out."""

from contextlib import suppress
from dataclasses import dataclass

from django.http import HttpRequest

from game.advice import figures
from game.advice.heavy_work import BusyError
from game.coach import backlog
from game.coach.graded_rounds import Totals
from game.coach.review import luck
from game.display.addresses import origin
from game.display.vocabulary import vocabulary_of
from game.display.words import signed
from game.engine.amounts import written
from game.records import models
from game.responses import address
from game.saves.saved_game import SavedGame

GRADING_SECONDS = 1
WELL_PLAYED = 0.9
FEWEST_TO_PRAISE = 15


@dataclass(frozen=True, slots=True)
class Closing:
    """`accuracy` is blank where no decision was made unaided, or the coach has yet to look."""

    headline: str
    accuracy: str
    play: str
    luck: str
    total: str
    change: str
    new_best: bool
    mistakes: int
    share: str
    link: str


def closing(request: HttpRequest, saved: SavedGame) -> Closing:
    game, words = saved.game, vocabulary_of(saved.game.type)
    totals, change = _totals(request, saved), game.balance - game.format.start
    accuracy = figures.accuracy(totals.right, totals.unaided) if totals and totals.unaided else ""
    ended = f"{written(game.balance)} {words.unit} from {game.format.start}"
    told = f"I got {_score(totals)}, and ended on" if totals and accuracy else "I ended on"
    return Closing(
        headline=words.ran_out(game.balance) if game.broke else f"{game.rounds} rounds played",
        accuracy=accuracy,
        play=how_played(totals) if totals else "The review will say how well you played.",
        luck=luck.in_a_line(totals) if totals else "",
        total=written(game.balance),
        change=f"{signed(change)} from the start" if change else "Just where you began",
        new_best=saved.new_best,
        mistakes=totals.mistakes if totals else 0,
        share=f"Blackjack at Upcard: {told} {ended}.",
        link=origin(request) + address("table:home"),
    )


def _totals(request: HttpRequest, saved: SavedGame) -> Totals | None:
    played = models.Game.objects.filter(pk=saved.id).first()
    with suppress(BusyError):
        if played and backlog.grade_game(played, request, GRADING_SECONDS):
            last = backlog.latest(saved.id)
            return Totals(*last.totals) if last else None
    return None


def how_played(totals: Totals) -> str:
    """Praise takes a game's worth of moves, and no hint."""
    if not totals.unaided:
        return "Every move had a hint showing." if totals.hinted else "You had no move to make."
    score = _score(totals)
    if totals.hinted:
        return f"{score}. {totals.hinted} more had a hint showing."
    if totals.unaided < FEWEST_TO_PRAISE or totals.right < WELL_PLAYED * totals.unaided:
        return f"{score}."
    return (
        f"{score}. Well played." if totals.mistakes or totals.passed else f"{score}. Perfect play."
    )


def _score(totals: Totals) -> str:
    return figures.moves_right(totals.right, totals.unaided)
