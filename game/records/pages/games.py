"""A player’s games, each with the sum that gives its balance, and its rounds and reloads."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from game.display import story
from game.display.addresses import replay_address
from game.display.hands import ShownHand
from game.display.scene import scene
from game.display.vocabulary import Vocabulary, vocabulary_of
from game.engine.amounts import Amount
from game.engine.game_types import GameType
from game.engine.rules import Rules, from_query
from game.records import models
from game.records.models import settled
from game.responses import address

BATCH = 500


@dataclass(frozen=True, slots=True)
class PastGame:
    """An endless game has no `rules` of its own, since they may change from round to round."""

    id: str
    type: GameType
    rules: Rules | None
    started_at: datetime
    ended_at: datetime | None
    finished: bool
    rounds: int
    won: Amount
    reloaded: Amount

    @property
    def words(self) -> Vocabulary:
        return vocabulary_of(self.type)

    @property
    def full_name(self) -> str:
        return f"{self.words.game_name}, {self.rules.name}" if self.rules else self.words.game_name

    @property
    def top_piece(self) -> str:
        return self.words.piece_of(self.words.sizes[-1])

    @property
    def start(self) -> Amount:
        return self.type.format.start

    @property
    def balance(self) -> Amount:
        return self.start + self.won + self.reloaded

    @property
    def state(self) -> str:
        if self.ended_at is None:
            return "In play"
        if not self.finished:
            return "Left for a new game"
        to_the_end = self.rounds >= (self.type.format.length or 0)
        return "Finished" if to_the_end else self.words.ran_out(self.balance)

    @property
    def review_address(self) -> str:
        return address("review:review", self.id, query="all=1" if self.type.format.endless else "")


@dataclass(frozen=True, slots=True)
class Entry:
    """A round, and the reload that followed it if there was one. The dealer’s hand is last."""

    number: int
    hands: tuple[ShownHand | None, ...]
    computers: tuple[ShownHand, ...]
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


def games_of(player_id: int | None) -> QuerySet[models.Game]:
    """Those in play, and then the last to end. All that a page shows is reached through this."""
    games = models.Game.objects.order_by(F("ended_at").desc(nulls_first=True), "-started_at", "-id")
    return games.none() if player_id is None else games.filter(player_id=player_id)


def worth_listing(games: QuerySet[models.Game]) -> QuerySet[models.Game]:
    """One that ended undealt has a row only so that its shoe's secret can be shown."""
    dealt = Exists(models.Round.objects.filter(game=OuterRef("pk")))
    return games.filter(Q(ended_at=None) | dealt)


def rounds_played() -> Coalesce:
    """A game's rounds are numbered from 1, so its last one counts them."""
    return Coalesce(_of_last_round("number"), 0)


def summed(games: QuerySet[models.Game]) -> list[PastGame]:
    """In one query, which reads only the last round of each."""
    reloads = models.Reload.objects.filter(game=OuterRef("pk")).values("game")
    reloaded = reloads.annotate(total=Sum("amount")).values("total")
    rows = games.annotate(
        played=rounds_played(),
        before=_of_last_round("balance"),
        net=_of_last_round("net"),
        reloaded=Subquery(reloaded),
        reloaded_last=Subquery(reloaded.filter(after_round=OuterRef("played"))),
    )
    past = []
    for row in rows:
        game_type, reloaded_in_all = GameType(row.type), row.reloaded or 0
        left = row.before + row.net if row.played else game_type.format.start
        past.append(
            PastGame(
                row.id.hex,
                game_type,
                None if game_type.format.endless else from_query(row.rules),
                row.started_at,
                row.ended_at,
                row.finished,
                row.played,
                left + (row.reloaded_last or 0) - reloaded_in_all - game_type.format.start,
                reloaded_in_all,
            )
        )
    return past


def entries(game_id: str, game_type: GameType, rows: Sequence[models.Round]) -> list[Entry]:
    reloads = models.Reload.objects.filter(
        game_id=game_id, after_round__in=[row.number for row in rows]
    )
    reloaded = dict(reloads.values_list("after_round", "amount"))
    return [_entry(row, game_type, reloaded.get(row.number, 0)) for row in rows]


def in_batches(rows: QuerySet[Any], source: QuerySet[Any]) -> Iterator[Any]:
    """The rows that there are now, a batch at a time, less any that are deleted meanwhile.

    They are read from `source`, which has no filter, so that the database finds each by its key.
    An open cursor would keep SQLite's log from being emptied, and does not survive PgBouncer.
    """
    keys = list(rows.values_list("pk", flat=True))
    for start in range(0, len(keys), BATCH):
        batch = keys[start : start + BATCH]
        found = source.in_bulk(batch)
        yield from (found[key] for key in batch if key in found)


def _of_last_round(field: str) -> Subquery:
    rounds = models.Round.objects.filter(game=OuterRef("pk")).order_by("-number")
    return Subquery(rounds.values(field)[:1])


def _entry(row: models.Round, game_type: GameType, reloaded: Amount) -> Entry:
    last = row.steps()[-1]
    words = vocabulary_of(game_type)
    shown, terms = scene(last, words), story.terms(last, words)
    return Entry(
        row.number,
        (*shown.hands, shown.dealer),
        tuple(hand for box in shown.boxes if box.computer for hand in box.hands),
        story.message(settled(last), words),
        ", ".join(words.move_name(move) for move in last.own_moves).capitalize(),
        f"{terms} · {last.rules.name}" if game_type.format.endless else terms,
        row.net,
        row.balance + row.net,
        reloaded,
        replay_address(settled(last), game_type),
        row.shoe_id,
    )
