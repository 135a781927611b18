"""One game’s rounds and reloads, newest first, each with the balance that it left."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.display import story
from game.display.addresses import replay_address
from game.display.scene import ShownHand, scene
from game.display.vocabulary import vocabulary_of
from game.engine.amounts import Amount, written
from game.engine.game_types import GameType
from game.records import models
from game.records.models import settled


@dataclass(frozen=True, slots=True)
class Entry:
    """A round, and the reload that followed it if there was one. The dealer’s hand is last."""

    number: int
    hands: tuple[ShownHand | None, ...]
    message: str
    moves: str
    terms: str
    net: Amount
    balance: Amount
    reloaded: Amount
    replay_address: str
    shoe: str

    @property
    def balance_after_reload(self) -> Amount:
        return self.balance + self.reloaded

    @property
    def tone(self) -> str:
        return "up" if self.net > 0 else "down" if self.net else ""


def entries(game_id: str, game_type: GameType, rows: Sequence[models.Round]) -> list[Entry]:
    reloads = models.Reload.objects.filter(
        game_id=game_id, after_round__in=[row.number for row in rows]
    )
    reloaded = dict(reloads.values_list("after_round", "amount"))
    return [_entry(row, game_type, reloaded.get(row.number, 0)) for row in rows]


def _entry(row: models.Round, game_type: GameType, reloaded: Amount) -> Entry:
    last = row.steps()[-1]
    words = vocabulary_of(game_type)
    shown = scene(last, words)
    return Entry(
        row.number,
        (*shown.hands, shown.dealer),
        story.message(settled(last), words),
        ", ".join(words.move_name(move) for move in last.moves).capitalize(),
        words.round_terms.format(bet=written(row.bet), rules=last.rules.name),
        row.net,
        row.balance + row.net,
        reloaded,
        replay_address(settled(last), game_type),
        row.shoe_id,
    )
