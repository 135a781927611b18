"""All of a visitor’s data as JSON. Fields are named one by one, so none gets in unasked."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from typing import Any

from allauth.account.models import EmailAddress
from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone

from game.accounts.models import User
from game.coach import player_data
from game.display.json_round import bets_as_json, boxes_as_json, hands_as_json, side_bets_as_json
from game.engine.amounts import as_json
from game.engine.replay import own_turns
from game.engine.round import Round
from game.friends.challenges import player_data as challenges
from game.friends.tables import player_data as tables
from game.records import models
from game.records.models import move_bit, settled
from game.records.pages.games import BATCH, games_of, in_batches, rounds_played
from game.records.pages.plaques import records_of
from game.records.pages.shoes import PastShoe, shoes_of, shown
from game.saves.saved_game import SavedGame, stored_seating
from game.saves.saves import Saves

Row = dict[str, Any]

VERSION = 1

_encoded = DjangoJSONEncoder().encode


def lines(saves: Saves, user: User | None) -> Iterator[str]:
    player_id, chosen = saves.player_id, saves.chosen_rules
    head = {
        "format": "upcard",
        "version": VERSION,
        "exported_at": timezone.now(),
        "account": user and _account(user),
        "settings": asdict(saves.preferences)
        | {"active_game": saves.active, "rules": chosen and chosen.stored},
        "saved_games": list(map(saved_game, saves.games)),
        "waiting_games": list(map(saved_game, saves.waiting)),
        "unreadable_games": len(saves.data["set_aside"]),
        "records": list(map(record, records_of(player_id))),
        "practice": None if player_id is None else player_data.exported(player_id),
        "challenges": challenges.exported(player_id),
        "tables": tables.exported(player_id),
    }
    games = games_of(player_id)
    reloads = models.Reload.objects.filter(game__in=games).order_by("at", "pk")
    # Play may go on meanwhile. In this order, whatever a row refers to is in the file too.
    lists = {
        "table_rounds": tables.exported_rounds(player_id),
        "rounds": map(past_round, rounds_of(player_id)),
        "reloads": map(reload, in_batches(reloads, models.Reload.objects.all())),
        "shoes": map(shoe, shown(shoes_of(player_id).reverse())),
        "games": map(
            past_game, in_batches(games.order_by("started_at", "id"), models.Game.objects.all())
        ),
    }
    return _json(head, lists)


def rounds_of(player_id: int | None) -> Iterator[models.Round]:
    """Oldest first, and like `in_batches` with no cursor held open."""
    games = games_of(player_id).order_by("started_at", "id")
    for game, length in games.values_list("pk", rounds_played()):
        for done in range(0, length, BATCH):
            numbers = done + 1, done + BATCH
            yield from models.Round.objects.filter(game=game, number__range=numbers).order_by(
                "number"
            )


def saved_game(saved: SavedGame) -> Row:
    """Only what the table shows: no secret, no order and no hole card."""
    game = saved.game
    return {
        "id": saved.id.hex,
        "kind": game.type,
        "rules": game.rules.stored,
        "balance": as_json(game.balance),
        "rounds": game.rounds,
        "streak": game.streak,
        "over": game.over,
        "last_bet": game.last_bet,
        "last_bets": list(map(bets_as_json, game.last_bets)),
        "tapped_chips": [tap.chip for tap in game.tapped],
        "tapped_circles": [str(tap.spot) for tap in game.tapped],
        "seating": stored_seating(game.seating),
        "shoe": {
            "fingerprint": game.shoe.fingerprint,
            "phrase": game.shoe.phrase,
            "cards_left": game.cards_left,
        },
        "next_shoe": {"fingerprint": game.next_fingerprint, "phrase": game.next_phrase},
        "round_in_play": game.in_play and _on_the_felt(game.in_play),
    }


def record(row: models.Record) -> Row:
    counts = ("longest_streak", "games", "rounds", "wins", "pushes", "losses", "blackjacks")
    return {
        "table": row.table,
        "best_total": None if row.best_total is None else as_json(row.best_total),
        "most_held": as_json(row.most_held),
        **{name: getattr(row, name) for name in counts},
    }


def past_game(row: models.Game) -> Row:
    return {
        "id": row.id.hex,
        "kind": row.type,
        "rules": row.rules,
        "started_at": row.started_at,
        "ended_at": row.ended_at,
        "finished": row.finished,
    }


def shoe(past: PastShoe) -> Row:
    return {
        "fingerprint": past.fingerprint,
        "game": past.game_id,
        "decks": past.rules.decks,
        "cards_a_deck": len(past.rules.deck),
        "phrase": past.phrase,
        "secret": past.secret,
        "retired_at": past.retired_at,
    }


def past_round(row: models.Round) -> Row:
    *_, last = states = row.steps()
    bits = [move_bit(state) for state, _ in own_turns(states)]
    return {
        "game": row.game_id.hex,
        "number": row.number,
        "played_at": row.played_at,
        "rules": row.rules,
        "shoe": row.shoe_id,
        "place": row.place,
        "balance": as_json(row.balance),
        "cards": last.shown,
        **_on_the_felt(settled(last)),
        "dealer": last.dealer_shown,
        "hinted": [bool(row.hinted & bit) for bit in bits],
        "counted": [bool(row.counted & bit) for bit in bits],
        "forfeited": row.forfeited,
        "net": as_json(row.net),
    }


def reload(row: models.Reload) -> Row:
    return {
        "game": row.game_id.hex,
        "after_round": row.after_round,
        "amount": as_json(row.amount),
        "at": row.at,
    }


def _account(user: User) -> Row:
    addresses = EmailAddress.objects.filter(user=user).order_by("pk")
    return {
        "username": user.username,
        "email_addresses": list(addresses.values("email", "verified", "primary")),
        "joined_at": user.date_joined,
        "last_signed_in_at": user.last_login,
    }


def _json(head: Row, lists: Mapping[str, Iterable[Row]]) -> Iterator[str]:
    """One object, with a line for each key and for each row of a long list."""
    yield "{\n" + ",\n".join(f'"{key}": {_encoded(value)}' for key, value in head.items())
    for key, rows in lists.items():
        yield f',\n"{key}": ['
        for place, row in enumerate(rows):
            yield f"{',' if place else ''}\n  {_encoded(row)}"
        yield "\n]"
    yield "\n}\n"


def _on_the_felt(state: Round) -> Row:
    return {
        "bet": sum(state.own_bets),
        "insurance": as_json(state.insurance),
        "moves": state.own_moves,
        "hands": hands_as_json(state.rules, state.own_hands, boxed=len(state.boxes) > 1),
        "dealer": state.dealer_shown,
        "side_bets": side_bets_as_json(state),
        "boxes": boxes_as_json(state),
        "all_moves": state.moves,
    }
