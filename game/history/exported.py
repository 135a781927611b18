"""What the downloads say of each thing. Fields are named one by one, so none gets in unasked."""

from typing import Any

from django.db.models import QuerySet

from game.engine.amounts import as_json
from game.engine.round import Round
from game.history.games import games_of
from game.history.ledger import settled
from game.history.shoes import PastShoe
from game.records import models
from game.seat.saved import SavedGame

Row = dict[str, Any]

BATCH = 500


def rounds_of(player_id: int | None) -> QuerySet[models.Round]:
    rounds = models.Round.objects.filter(game__in=games_of(player_id))
    return rounds.order_by("game__started_at", "game_id", "number")


def saved_game(saved: SavedGame) -> Row:
    """Only what the table shows: no secret, no order and no hole card."""
    game = saved.game
    return {
        "id": saved.id.hex,
        "kind": game.kind,
        "rules": game.rules.query,
        "balance": as_json(game.balance),
        "rounds": game.rounds,
        "streak": game.streak,
        "over": game.over,
        "last_bet": game.last_bet,
        "tapped_chips": game.tapped,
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
        "kind": row.kind,
        "rules": row.rules,
        "started_at": row.started_at,
        "ended_at": row.ended_at,
        "finished": row.finished,
    }


def shoe(past: PastShoe) -> Row:
    return {
        "fingerprint": past.fingerprint,
        "game": past.game_id,
        "decks": past.decks,
        "phrase": past.phrase,
        "secret": past.secret,
        "retired_at": past.retired_at,
    }


def past_round(row: models.Round) -> Row:
    last = row.steps()[-1]
    decisions = range(len(last.moves))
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
        "hinted": [bool(row.hinted >> n & 1) for n in decisions],
        "counted": [bool(row.counted >> n & 1) for n in decisions],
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


def _on_the_felt(state: Round) -> Row:
    return {
        "bet": state.bet,
        "insurance": as_json(state.insurance),
        "moves": state.moves,
        "hands": [
            {"cards": hand.cards, "bet": hand.bet, "outcome": hand.outcome} for hand in state.hands
        ],
        "dealer": state.dealer_shown,
    }
