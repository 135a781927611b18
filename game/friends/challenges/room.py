"""Playing together: whose turn the room waits for, and who may move it on."""

from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from game.engine.amounts import halves
from game.friends.challenges import rounds
from game.friends.challenges.models import Attempt, Challenge
from game.friends.news import Seen, is_quiet
from game.friends.rooms import PATIENCE_IN_THE_LOBBY, SIGN_LASTS

# After this long with no sign of the maker, anyone may move the room on.
PATIENCE = timedelta(seconds=90)


def is_overdue(challenge: Challenge) -> bool:
    patience = PATIENCE if challenge.round else PATIENCE_IN_THE_LOBBY
    return timezone.now() - challenge.led_at > patience


def seen_of(challenge: Challenge) -> Seen:
    ends = f"{challenge.revealed:d}{challenge.closed:d}{bool(challenge.rematch_id):d}"
    version = f"{challenge.version}.{is_overdue(challenge):d}"
    return Seen(f"{challenge.round}.{ends}", version, is_quiet(challenge.active_at))


def hold(challenge: Challenge, player_id: int | None) -> None:
    """A sign of the maker keeps the room theirs, and takes it back from whoever stood in."""
    if not (challenge.together and challenge.is_made_by(player_id)):
        return
    stood_in = challenge.leader_id not in (None, player_id)
    if stood_in or timezone.now() - challenge.led_at > SIGN_LASTS:
        challenge.leader_id, challenge.led_at = None, timezone.now()
        Challenge.objects.filter(pk=challenge.pk).update(
            leader=None, led_at=challenge.led_at, version=F("version") + int(stood_in)
        )


def may_lead(challenge: Challenge, attempt: Attempt | None) -> bool:
    if attempt is None or attempt.removed:
        return False
    in_charge = attempt.player_id in (challenge.maker_id, challenge.leader_id)
    return in_charge or not challenge.maker_id or is_overdue(challenge)


def thinking(challenge: Challenge) -> QuerySet[Attempt]:
    """Someone who let the whole of the last round go by is not waited for, until they come back."""
    return challenge.players.filter(stirred__gte=challenge.round - 1, finished__lt=challenge.round)


def come_back(challenge: Challenge, attempt: Attempt | None) -> None:
    """Whoever is shown a round in play is waited for, however many they have let go by."""
    last = challenge.round - 1
    if attempt and attempt.stirred < last and not (challenge.revealed or challenge.closed):
        Attempt.objects.filter(pk=attempt.pk, stirred__lt=last).update(stirred=last)
        Challenge.objects.filter(pk=challenge.pk).update(version=F("version") + 1)


def next_round(challenge: Challenge, leader: Attempt) -> None:
    challenge.round += 1
    challenge.leader_id, challenge.revealed = leader.player_id, False
    challenge.led_at = timezone.now()
    (dealt,) = rounds.states(challenge, challenge.round)
    if dealt.finished:  # A blackjack leaves nothing to do.
        for attempt in thinking(challenge):
            attempt.rounds[str(challenge.round)] = rounds.Played(halves=halves(dealt.net))
            attempt.finished = attempt.stirred = challenge.round
            attempt.save()
        challenge.revealed = True
    announce(challenge)


def reveal(challenge: Challenge, leader: Attempt) -> None:
    challenge.leader_id = leader.player_id
    challenge.revealed, challenge.led_at = True, timezone.now()
    announce(challenge)


def reveal_if_all_done(challenge: Challenge) -> None:
    in_play = challenge.together and challenge.round and not challenge.revealed
    if in_play and not thinking(challenge).exists():
        challenge.revealed, challenge.led_at = True, timezone.now()


def announce(challenge: Challenge, *, active: bool = True) -> None:
    """Save a locked challenge, as news for all who poll. Only `active` news puts off its purge."""
    challenge.version += 1
    if active:
        challenge.active_at = timezone.now()
    news = ["round", "revealed", "closed", "leader", "version", "led_at", "active_at"]
    challenge.save(update_fields=news)
