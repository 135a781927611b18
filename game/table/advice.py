"""What the solver says at the table. It is asked after the move is saved, never under the lock."""

from django.http import HttpRequest

from game.advice.index_cache import known_indices, shared_indices
from game.advice.prospects import by_the_chart
from game.advice.reasons import chart_and_count
from game.advice.solution_cache import solution_for
from game.coach.count import Count
from game.coach.verdict import Verdict, verdict
from game.display.vocabulary import vocabulary_of
from game.engine.counting import others_seen
from game.engine.games import Game
from game.engine.moves import Move
from game.engine.round import Round
from game.engine.rules import Rules
from game.seat.preferences import Counting, Preferences
from game.solver import best_move
from game.table.slip import Slip, judging


def best_now(request: HttpRequest, game: Game, preferences: Preferences) -> tuple[Move | None, str]:
    """The move to mark, and a sentence if the count makes it differ from the chart's."""
    state = game.in_play
    if not (preferences.hints and state):
        return None, ""
    solution, decision = solution_for(game.rules, request), state.decision
    count = count_at(game, state, preferences)
    if count is None or not count.seen:
        return best_move(solution.values(decision)), ""
    best, charted = count.best(solution), by_the_chart(solution, decision)
    return best, "" if best is charted else chart_and_count(charted, best, vocabulary_of(game.kind))


def judged(
    request: HttpRequest, before: Game | None, after: Game, preferences: Preferences
) -> Slip | None:
    """The verdict on the last move, for a player who wants it. `before` saves working it out."""
    if (
        not (preferences.verdicts or preferences.corrections)
        or preferences.counting is Counting.TEST
    ):
        return None
    if preferences.counting is not Counting.OFF and _lacks_indices(after.rules):
        return None  # An index play could be called a mistake.
    if before and (not before.in_play or after.round is before.in_play):
        return None
    state = before.in_play if before else last_decision(after)
    if not (state and after.round):
        return None
    found = verdict_on(request, before or after, state, after.round.moves[-1], preferences)
    if not (preferences.verdicts or found.corrects):
        return None
    return judging(found.right, found.headline, found.text, "move")


def _lacks_indices(rules: Rules) -> bool:
    return rules.can_be_counted and known_indices(rules) is None


def verdict_on(
    request: HttpRequest, game: Game, state: Round, move: Move, preferences: Preferences
) -> Verdict:
    return verdict(
        solution_for(state.rules, request),
        state.decision,
        move,
        bet=state.bet,
        words=vocabulary_of(game.kind),
        count=count_at(game, state, preferences),
    )


def last_decision(game: Game) -> Round | None:
    return game.round.taken_back() if game.round and game.round.moves else None


def count_at(game: Game, state: Round, preferences: Preferences) -> Count | None:
    """What a counting player knew at a step of the round on the table."""
    seen = None if preferences.counting is Counting.OFF else game.seen_at(state)
    if seen is None:
        return None
    others = others_seen(seen, state.decision)
    return Count(state.rules, state.decision, others, known_indices(state.rules))


def prepare(request: HttpRequest, game: Game, preferences: Preferences) -> None:
    """Indices are never solved inside a move, so a counter's are solved as the table opens."""
    if preferences.counting is not Counting.OFF and game.rules.can_be_counted:
        shared_indices(game.rules, request)
