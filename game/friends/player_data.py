"""What challenges and tables hold on a player, each in its turn, which is the order of locks."""

from game.friends.challenges import player_data as challenges
from game.friends.tables import player_data as tables


def merge(guest_id: int, account_id: int) -> None:
    challenges.merge(guest_id, account_id)
    tables.merge(guest_id, account_id)


def reset(player_id: int) -> None:
    challenges.reset(player_id)
    tables.reset(player_id)


def forget(player_id: int) -> None:
    challenges.forget(player_id)
    tables.forget(player_id)
