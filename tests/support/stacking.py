"""Reach behind the table to choose the next cards, or to see what is saved."""

from contextlib import contextmanager
from dataclasses import replace

from django.contrib.auth import get_user
from django.http import HttpRequest

from game.accounts.sessions import SessionStore
from game.engine.notation import read_cards, suited
from game.saves.storage import open_saves


@contextmanager
def saves_of(session_key):
    request = HttpRequest()
    request.session = SessionStore(session_key)
    request.user = get_user(request)
    with open_saves(request) as saves:
        yield saves


def stacked_game(game, cards):
    """The game with these cards next in its shoe: player, up card, player, hole card, draws."""
    cards = suited(read_cards(cards), game.rules)
    start = game.shoe.dealt + (len(game.in_play.cards) if game.in_play else 0)
    order = game.shoe.order[:start] + cards + game.shoe.order[start + len(cards) :]
    return replace(game, shoe=replace(game.shoe, order=order))


def stack(session_key, cards="", **changes):
    """Stack the active game's shoe, and set any of its fields, leaving open forms valid."""
    with saves_of(session_key) as saves:
        saved = saves.game(saves.active)
        saves.put(replace(saved, game=replace(stacked_game(saved.game, cards), **changes)))
