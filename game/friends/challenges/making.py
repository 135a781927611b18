"""Make a challenge, the day's daily, or a rematch."""

from datetime import date
from random import SystemRandom
from typing import NamedTuple, cast

from django.db import IntegrityError, transaction

from game.advice import heavy_work
from game.advice.solution_cache import solution_for
from game.engine.rules import STANDARD, Rules
from game.friends.challenges import picking
from game.friends.challenges.models import Attempt, Challenge, Deal, Hands
from game.friends.codes import new_code

LENGTHS = (5, 10, 20)
SHORT = 20  # So many rounds are picked as fast as a page is drawn.


class Terms(NamedTuple):
    rules: Rules = STANDARD
    length: int = 10
    hands: Hands = Hands.PICKED
    together: bool = False

    @classmethod
    def of(cls, challenge: Challenge) -> "Terms":
        return cls(challenge.rule_set, challenge.length, Hands(challenge.hands), challenge.together)

    def unsaved(self, **more: object) -> Challenge:
        fields = self._asdict() | {"rules": self.rules.stored}
        return Challenge(**fields, **more)

    def shuffle(self) -> list[picking.Shoe]:
        """It takes a moment, so call it before any lock is taken."""
        with heavy_work.queued(only_if=self.length > SHORT):
            return picking.shoes(solution_for(self.rules), self.hands, self.length, SystemRandom())


def make(
    terms: Terms, shoes: list[picking.Shoe], maker_id: int, name: str, *, hosts: bool
) -> Challenge:
    challenge = _save(terms.unsaved(code=new_code(), maker_id=maker_id), shoes)
    Attempt.objects.create(challenge=challenge, player_id=maker_id, name=name, hosts=hosts)
    return challenge


def rematch(old: Challenge, shoes: list[picking.Shoe], asker_id: int) -> Challenge:
    """New hands on the same terms, with everyone's place kept. The caller has locked `old`."""
    if old.rematch:
        return cast(Challenge, old.rematch)
    fresh = Terms.of(old).unsaved(code=new_code(), maker_id=old.maker_id or asker_id)
    fresh.leader_id = asker_id
    old.rematch, old.version = _save(fresh, shoes), old.version + 1
    old.save()
    places = old.attempts.order_by("pk").values("player_id", "name", "removed", "hosts")
    Attempt.objects.bulk_create(Attempt(challenge=fresh, **place) for place in places)
    return fresh


def daily(day: date) -> Challenge:
    """Of two first visitors one saves the hands, and the other finds them."""
    if found := Challenge.objects.filter(day=day).first():
        return found
    shoes = Terms().shuffle()
    try:
        return _save(Terms().unsaved(day=day), shoes)
    except IntegrityError:
        return Challenge.objects.get(day=day)


@transaction.atomic
def _save(challenge: Challenge, shoes: list[picking.Shoe]) -> Challenge:
    challenge.save()
    Deal.objects.bulk_create(
        Deal(challenge=challenge, number=number, cards=" ".join(shoe))
        for number, shoe in enumerate(shoes, start=1)
    )
    return challenge
