"""One game’s rounds and reloads, newest first, each with the balance that it left."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.engine.amounts import Amount, written
from game.engine.games import Kind
from game.engine.round import Round
from game.felt import story, words
from game.felt.scene import Scene, scene
from game.records import models


@dataclass(frozen=True, slots=True)
class Entry:
    """A round, and the reload that followed it if there was one."""

    number: int
    scene: Scene
    message: str
    moves: str
    bet: Amount
    rules_name: str
    net: Amount
    balance: Amount
    reloaded: Amount
    replay_address: str
    shoe: str

    @property
    def balance_after_reload(self) -> Amount:
        return self.balance + self.reloaded


def entries(game_id: str, kind: Kind, rows: Sequence[models.Round]) -> list[Entry]:
    reloads = models.Reload.objects.filter(
        game_id=game_id, after_round__in=[row.number for row in rows]
    )
    reloaded = dict(reloads.values_list("after_round", "amount"))
    return [_entry(row, kind, reloaded.get(row.number, 0)) for row in rows]


def replay_address(row: models.Round, kind: Kind) -> str:
    bet, balance = (written(amount, grouped=False) for amount in (row.bet, row.balance))
    address = f"/replay/?{row.rules}&bet={bet}&balance={balance}&cards={row.cards}"
    return f"{address}&moves={row.moves}{'&game=points' if kind is Kind.POINTS else ''}"


def settled(last: Round) -> Round:
    """A kept round that stops before its end was given up."""
    return last if last.finished else last.forfeit()


def _entry(row: models.Round, kind: Kind, reloaded: Amount) -> Entry:
    last = row.steps()[-1]
    return Entry(
        row.number,
        scene(last, kind),
        story.message(settled(last), kind),
        ", ".join(words.move_name(move, kind) for move in last.moves).capitalize(),
        row.bet,
        last.rules.name,
        row.net,
        row.balance + row.net,
        reloaded,
        replay_address(row, kind),
        row.shoe_id,
    )
