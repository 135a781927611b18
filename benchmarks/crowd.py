"""Fill a site with players, and a player's game with rounds."""

import uuid

from django.test import Client

from game.accounts.models import Session, User
from game.engine.moves import Move
from game.records import models
from game.saves import play
from tests.support.stacking import saves_of, stack

BATCH = 5_000


def sign_in(player, name):
    client = Client()
    client.force_login(User.objects.create(username=name))
    player.cookies["sessionid"] = client.cookies["sessionid"].value
    return player


def make_rich(player):
    """So that side bets never use the chips up."""
    stack(player.cookies["sessionid"], balance=10**6)
    return player


def play_rounds(player, rounds):
    with saves_of(player.cookies["sessionid"]) as saves:
        saved = saves.game(saves.active)
        while (game := saved.game).rounds < rounds:
            if game.in_play:
                after = game.play(
                    Move.DECLINE if game.in_play.decision.is_insurance else Move.STAND
                )
            else:
                after = game.reload() if game.broke else game.deal(5)
            saved = play.advance(saves, saved, after)
    player.ask("/play/")


def add_players(count):
    """Guests like the first one: each a session, a game, a shoe, a round and a record."""
    session = Session.objects.exclude(player_id=None).first()
    game, shoe = models.Game.objects.first(), models.Shoe.objects.first()
    played, record = models.Round.objects.first(), models.Record.objects.first()
    for _ in range(count // BATCH):
        players = models.Player.objects.bulk_create(models.Player() for _ in range(BATCH))
        ids = [(player.pk, uuid.uuid4()) for player in players]
        _copy(session, ({"session_key": key.hex, "player_id": pk} for pk, key in ids))
        _copy(game, ({"id": key, "player_id": pk} for pk, key in ids))
        _copy(shoe, ({"fingerprint": key.hex * 2, "game_id": key} for _, key in ids))
        _copy(played, ({"id": None, "game_id": key, "shoe_id": key.hex * 2} for _, key in ids))
        _copy(record, ({"id": None, "player_id": pk} for pk, _ in ids))


def _copy(row, changes):
    model = type(row)
    fields = {field.attname: getattr(row, field.attname) for field in model._meta.concrete_fields}
    model.objects.bulk_create(model(**fields | change) for change in changes)
