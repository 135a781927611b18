"""Deal, and make a move. The caller has locked the saves, and any challenge but a daily."""

from django.utils import timezone

from game.coach.drill_hand import BET
from game.coach.grading import grade
from game.coach.skills import note_miss
from game.engine.amounts import halves
from game.engine.errors import MoveError
from game.engine.moves import Move
from game.engine.round import Round
from game.friends.challenges import room, rounds
from game.friends.challenges.models import Attempt, Challenge
from game.friends.challenges.rounds import Played, played_by
from game.solver import Solution


def at_round(challenge: Challenge, attempt: Attempt | None) -> tuple[int, Played]:
    """The round before this player, which is 0 until the first is dealt."""
    played = played_by(attempt)
    number = challenge.round if challenge.together else max(played, default=0)
    return number, played.get(number, Played())


def revision(challenge: Challenge, attempt: Attempt | None) -> str:
    """A form sent with any other is stale, and changes nothing."""
    number, played = at_round(challenge, attempt)
    return f"{number}.{len(played.moves.split())}.{challenge.revealed:d}"


def deal(challenge: Challenge, attempt: Attempt) -> None:
    number, played = at_round(challenge, attempt)
    if number and not (challenge.revealed if challenge.together else played.finished):
        raise MoveError("Finish this round first.")
    if number == challenge.length:
        raise MoveError("That was the last round.")
    if challenge.together:
        _check_leads(challenge, attempt)
        room.next_round(challenge, attempt)
        attempt.refresh_from_db()
        return
    _check_plays(attempt)
    _keep(challenge, attempt, number + 1, rounds.states(challenge, number + 1)[-1], 0)


def move_on(challenge: Challenge, attempt: Attempt) -> None:
    if not (challenge.together and challenge.round) or challenge.revealed:
        raise MoveError("No round is waiting for anyone.")
    _check_leads(challenge, attempt)
    room.reveal(challenge, attempt)


def play(challenge: Challenge, attempt: Attempt, move: Move, solution: Solution) -> None:
    number, played = at_round(challenge, attempt)
    if not number or played.finished or challenge.revealed:
        raise MoveError("No round is in play.")
    _check_plays(attempt)
    before = rounds.states(challenge, number, played.move_list)[-1]
    if reason := before.refusal(move):
        raise MoveError(reason)
    graded = grade(solution, before.decision, move)
    if not graded.right:
        note_miss(attempt.player_id, solution, before, graded.loss)
    after = rounds.states(challenge, number, (*played.move_list, move))[-1]
    attempt.first_move_at = attempt.first_move_at or timezone.now()
    _keep(challenge, attempt, number, after, played.cost + graded.cost(BET))


def _check_plays(attempt: Attempt) -> None:
    if attempt.hosts:
        raise MoveError("You are hosting this challenge, and have no hand in it.")


def _check_leads(challenge: Challenge, attempt: Attempt) -> None:
    if not room.may_lead(challenge, attempt):
        raise MoveError(
            "The maker moves the room on. If they have gone, you can in a minute or two."
        )


def _keep(challenge: Challenge, attempt: Attempt, number: int, state: Round, cost: int) -> None:
    result = halves(state.net) if state.finished else None
    attempt.rounds[str(number)] = Played(" ".join(state.moves), cost, result)
    attempt.stirred = number
    if state.finished:
        attempt.finished = number
    if attempt.finished == challenge.length:
        attempt.marks = "".join(f"{each.right:d}" for each in played_by(attempt).values())
    attempt.save(update_fields=["rounds", "finished", "stirred", "marks", "first_move_at"])
    if state.finished and challenge.code:
        room.reveal_if_all_done(challenge)
        room.announce(challenge)
