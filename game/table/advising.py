"""What the solver says at the table. It is asked after the move is saved, never under the lock."""

from django.http import HttpRequest

from game.advice.solutions import solution_for
from game.coach.verdict import verdict
from game.engine.cards import Card
from game.engine.counting import others_seen
from game.engine.games import Game
from game.engine.moves import Move
from game.engine.round import Round
from game.seat.preferences import Counting, Preferences
from game.solver import best_move
from game.table.slip import Slip, judging


def best_now(request: HttpRequest, game: Game, preferences: Preferences) -> Move | None:
    if not (preferences.hints and game.in_play):
        return None
    return best_move(solution_for(game.rules, request).values(game.in_play.decision))


def judged(
    request: HttpRequest, before: Game, after: Game, preferences: Preferences
) -> Slip | None:
    """The verdict on the move between two states of a game, for a player who wants one."""
    state = before.in_play
    if not (preferences.verdicts and state and after.round) or after.round is state:
        return None
    found = verdict(
        solution_for(state.rules, request),
        state.decision,
        after.round.moves[-1],
        bet=state.bet,
        kind=before.kind,
        seen=counted(before, state, preferences),
    )
    return judging(found.right, found.headline, found.text)


def counted(game: Game, state: Round, preferences: Preferences) -> tuple[Card, ...] | None:
    """The other cards that a counting player had seen at a step of the round on the table."""
    seen = None if preferences.counting is Counting.OFF else game.seen_at(state)
    return None if seen is None else others_seen(seen, state.decision)
