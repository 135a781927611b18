"""All that challenges hold on a player: merged at sign-in, forgotten and exported."""

from datetime import datetime
from typing import Any

from django.db.models import Q

from game.friends.challenges import room, rounds, stage
from game.friends.challenges.models import Attempt, Challenge
from game.friends.rooms import lock_all


def merge(guest_id: int, account_id: int) -> None:
    joined = _lock_challenges(guest_id)
    own = {each.challenge_id: each for each in Attempt.objects.filter(player=account_id)}
    for brought in Attempt.objects.filter(player=guest_id, challenge__in=own):
        _keep_one(brought, own[brought.challenge_id])
    Attempt.objects.filter(player=guest_id).update(player=account_id)
    Challenge.objects.filter(maker=guest_id).update(maker=account_id)
    _go_on(joined, without=guest_id, heir=account_id)


def reset(player_id: int) -> None:
    """A maker stays on as a nameless host, and a player who was removed stays out."""
    joined = _lock_challenges(player_id)
    attempts = Attempt.objects.filter(player=player_id)
    kept = [
        Attempt(
            challenge_id=each.challenge_id,
            player_id=player_id,
            joined_at=each.joined_at,
            removed=each.removed,
            hosts=not each.removed,
        )
        for each in attempts.filter(Q(removed=True) | Q(challenge__maker=player_id))
    ]
    attempts.delete()
    Attempt.objects.bulk_create(kept)
    _go_on(joined, without=player_id)


def forget(player_id: int) -> None:
    """The others keep their challenge, without this player's name on its board."""
    joined = _lock_challenges(player_id)
    Attempt.objects.filter(player=player_id).delete()
    Challenge.objects.filter(maker=player_id).update(maker=None)
    _go_on(joined, without=player_id)


def exported(player_id: int | None) -> list[dict[str, Any]]:
    """The player's own rounds, as far as they were shown, and no one else's name."""
    attempts = Attempt.objects.filter(player=player_id).select_related("challenge").order_by("pk")
    shoes = rounds.shoes_dealt_to(player_id)
    return [
        {
            "day": attempt.challenge.day,
            "code": attempt.challenge.code,
            "made_by_you": attempt.challenge.maker_id == player_id,
            "name": attempt.name or None,
            "joined_at": attempt.joined_at,
            "zone": attempt.zone or None,
            "in_streak": attempt.in_streak,
            **stage.own_rounds(attempt.challenge, attempt, shoes[attempt.challenge_id]),
        }
        for attempt in attempts
    ]


def _lock_challenges(player_id: int) -> list[Challenge]:
    places = Attempt.objects.filter(player=player_id).values("challenge")
    return lock_all(Challenge.objects.filter(day=None, pk__in=places))


def _go_on(challenges: list[Challenge], without: int, heir: int | None = None) -> None:
    for challenge in challenges:
        if challenge.leader_id == without:
            challenge.leader_id = heir
        room.reveal_if_all_done(challenge)
        room.announce(challenge, active=False)


def _keep_one(*pair: Attempt) -> None:
    """The earlier first move stands. So does a removal, unless it would shut out the maker."""
    is_makers = any(each.challenge.is_made_by(each.player_id) for each in pair)

    def claim(attempt: Attempt) -> tuple[bool, bool, datetime]:
        idle = not (attempt.first_move_at or attempt.removed)
        return is_makers and attempt.removed, idle, attempt.first_move_at or attempt.joined_at

    stands, other = sorted(pair, key=claim)
    stands.in_time |= other.in_time
    stands.finished_elsewhere |= other.finished_elsewhere or bool(other.marks)
    stands.save()
    other.delete()
