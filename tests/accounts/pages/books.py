"""Check the stored history against the records and the saved games."""

from collections import Counter

from django.apps import apps
from django.db import transaction

from game.accounts.models import Session
from game.accounts.sessions import REPLACED
from game.engine.game_types import GameType
from game.records.models import Game, Record, Round
from game.saves.storage import open_account_saves


def history_total(game_id):
    game = Game.objects.get(pk=game_id)
    nets = [row.net for row in game.rounds.all()] + [row.amount for row in game.reloads.all()]
    return GameType(game.type).format.start + sum(nets)


def counted(**whose):
    totals = Counter()
    for row in Record.objects.filter(**whose).values("rounds", "wins", "pushes", "losses"):
        totals.update(row)
    return dict(+totals)


def check_books(user):
    """Records count the history, it adds up to each balance, and no other game is left open."""
    nets = [row.net for row in Round.objects.filter(game__player__user=user)]
    outcomes = Counter("wins" if net > 0 else "losses" if net else "pushes" for net in nets)
    assert counted(player__user=user) == dict(outcomes + Counter(rounds=len(nets)))
    with transaction.atomic(), open_account_saves(user.pk) as saves:
        games = [*filter(None, map(saves.game, GameType)), *saves.waiting]
    kept = [saved for saved in games if saved.in_history]
    assert [history_total(saved.id) for saved in kept] == [saved.game.balance for saved in kept]
    still_open = Game.objects.filter(player__user=user, ended_at=None).values_list("pk", flat=True)
    assert set(still_open) == {saved.id for saved in kept if not saved.game.over}


def personal_rows():
    """How many rows each table holds that has anything of a visitor's in it."""
    impersonal = ("auth.", "contenttypes.", "accounts.Tally", "accounts.KeyInUse")
    impersonal += ("accounts.Purge", "accounts.Receipt")  # An account's receipts go with it.
    models = [model for model in apps.get_models() if not model._meta.label.startswith(impersonal)]
    rows = Counter({model._meta.label: model.objects.count() for model in models})
    markers = Session.objects.filter(session_data=REPLACED, account=None, player_id=None)
    return dict(rows - Counter({"accounts.Session": markers.count()}))
