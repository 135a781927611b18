"""What the solver says at the table. It is asked after the move is saved, never under the lock."""

from django.http import HttpRequest

from game.advice.prospects import by_the_chart
from game.advice.reasons import chart_and_count
from game.advice.solution_cache import helper_is_idle, indices_for, known_indices, solution_for
from game.coach.count import Count
from game.coach.graded_rounds import discards_before
from game.coach.verdict import Position
from game.display.vocabulary import vocabulary_of
from game.engine.games import Game
from game.engine.moves import Move
from game.engine.replay import taken_back
from game.engine.rules import Rules
from game.records import models
from game.saves.preferences import Counting, Preferences
from game.saves.saved_game import SavedGame
from game.solver import Solution, best_move
from game.table.remark import Remark


def best_now(request: HttpRequest, game: Game, preferences: Preferences) -> tuple[Move | None, str]:
    """The move to mark, and a sentence if the count makes it differ from the chart's."""
    state = game.in_play
    if not (preferences.hints and state):
        return None, ""
    solution, decision = _solution(request, game.rules), state.decision
    count = count_now(request, game, preferences)
    if count is None or not count.seen:
        return best_move(solution.values(decision)), ""
    best, charted = count.best(solution), by_the_chart(solution, decision)
    return best, "" if best is charted else chart_and_count(charted, best, vocabulary_of(game.type))


def judged(
    request: HttpRequest, before: Game | None, saved: SavedGame, preferences: Preferences
) -> Remark | None:
    """The verdict on the last move, for a player who wants it. `before` saves working it out."""
    after = saved.game
    if (
        not (preferences.verdicts or preferences.corrections)
        or preferences.counting is Counting.TEST
    ):
        return None
    if _counts(after, preferences) and not known_indices(after.rules, request):
        return None  # An index play could be called a mistake.
    if before and (not before.in_play or after.round is before.in_play):
        return None
    if not (made := last_move(request, saved, before)):
        return None
    position, move = made
    _solution(request, after.rules)
    said = position.judge(move, vocabulary_of(after.type))
    if after.round and len(after.round.own_bets) > 1:
        said = said.of(position.name)
    return Remark.of(said, "move") if preferences.verdicts or said.corrects else None


def _counts(game: Game, preferences: Preferences) -> bool:
    return preferences.counting is not Counting.OFF and game.rules.can_be_counted


def _solution(request: HttpRequest, rules: Rules) -> Solution:
    """The table waits behind nobody. It goes without advice instead."""
    return solution_for(rules, request, wait=helper_is_idle())


def last_move(
    request: HttpRequest, saved: SavedGame, before: Game | None = None
) -> tuple[Position, Move] | None:
    """Of the round on the table. Once it is over, its shoe may be only in the history."""
    game, then = saved.game, before or saved.game
    if not (game.round and game.round.own_moves):
        return None
    state, move = (before and before.in_play) or taken_back(game.round), game.round.own_moves[-1]
    if not saved.counted & models.move_bit(state):
        return Position(state), move
    discards = then.shoe.order[: then.shoe.dealt]
    if not then.in_play:
        kept = models.Round.objects.filter(game=saved.id, number=game.rounds).first()
        discards = discards_before(kept) if kept else ()
    return Position(state, Count.at(state, discards, known_indices(state.rules, request))), move


def count_now(request: HttpRequest, game: Game, preferences: Preferences) -> Count | None:
    if preferences.counting_under(game.rules) is Counting.OFF or not game.in_play:
        return None
    discards = game.shoe.order[: game.shoe.dealt]
    return Count.at(game.in_play, discards, known_indices(game.rules, request))


def prepare(request: HttpRequest, game: Game, preferences: Preferences) -> None:
    """A move never waits for indices, so a counter's are solved as the table opens."""
    if _counts(game, preferences):
        indices_for(game.rules, request, wait=helper_is_idle())
