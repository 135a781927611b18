"""The same shoe dealt twice: once third base stands, and once they hit. ?neighbour=30&seed=5f1c."""

from random import Random
from secrets import token_hex
from typing import NamedTuple

from game.advice import heavy_work
from game.display.scene import Scene, scene
from game.display.vocabulary import CHIPS
from game.engine.amounts import Amount
from game.engine.boxes import COMPUTER, Box
from game.engine.cards import DECK
from game.engine.moves import Move
from game.engine.replay import stacked
from game.engine.round import Round
from game.engine.rules import Rules
from guide.figures.company import READERS, THIRD_BASE, UP
from guide.stacked_decks import BALANCE, BET
from guide.trials import STEPS, read_count, read_seed, steps

MOST_DEALS = 1_000
# The hole card, third base's card, and more than a dealer can draw to a 6.
_UNSEEN = 13


class Twice(NamedTuple):
    """`ends` are the last deal's two: where third base stood, and where they hit."""

    deals: int
    seed: str
    ends: tuple[Scene, Scene]
    hurt: int = 0
    helped: int = 0
    last: str = "Nothing is dealt yet."

    @property
    def same(self) -> int:
        return self.deals - self.hurt - self.helped

    @property
    def steps(self) -> dict[int, int | None]:
        return steps(self.deals, MOST_DEALS)


def twice(rules: Rules, deals: int = 0, seed: str = "") -> Twice:
    seed = (seed or token_hex(4)) if deals else ""
    face_up = (READERS[0], THIRD_BASE[0], UP, READERS[1], THIRD_BASE[1])
    shoe, random = list(DECK * rules.decks), Random(seed)
    for card in face_up:
        shoe.remove(card)

    def both_ways() -> tuple[Round, Round, Round]:
        source = stacked((*face_up, *random.sample(shoe, _UNSEEN)))
        dealt = Round.deal(rules, (Box(BET), COMPUTER), BALANCE, source)
        asked = dealt.play(Move.STAND, source)
        hit = asked.play(Move.HIT, source)
        stood = asked.play(Move.STAND, source)
        return dealt, stood, hit if hit.finished else hit.play(Move.STAND, source)

    if not deals:
        waiting = scene(both_ways()[0], CHIPS)
        return Twice(0, seed, (waiting, waiting))
    gains = []
    for _ in range(deals):
        _, stood, hit = both_ways()
        gains.append(hit.net - stood.net)
    hurt, helped = sum(gain < 0 for gain in gains), sum(gain > 0 for gain in gains)
    return Twice(
        deals, seed, (scene(stood, CHIPS), scene(hit, CHIPS)), hurt, helped, _told(gains[-1])
    )


def read_twice(rules: Rules, deals: str, seed: str) -> Twice:
    count = read_count(deals, "deals", MOST_DEALS)
    with heavy_work.queued(only_if=count > STEPS[-1]):
        return twice(rules, count, read_seed(seed))


def _told(gain: Amount) -> str:
    if not gain:
        return "This time the hit made no difference to you."
    return "This time the hit saved you." if gain > 0 else "This time the hit cost you the win."
