"""The balance after every round, as a chart."""

from django.db.models import QuerySet

from game.engine.games import Kind
from game.felt.graph import Graph, Point, Series, graph
from game.records import models

# Older rounds are left off, so that no history is too long to draw at once.
MOST_ROUNDS = 20_000


def balance_graph(title: str, kind: Kind, games: QuerySet[models.Game]) -> Graph:
    """Games follow one another on one line, which jumps at a reload or a new game."""
    rounds = models.Round.objects.filter(game__in=games.filter(kind=kind))
    played = rounds.count()
    newest = rounds.order_by("-game__started_at", "-game_id", "-number")[:MOST_ROUNDS]
    rows = list(newest.values_list("balance", "net"))
    points: list[Point] = []
    for done, (before, net) in enumerate(reversed(rows), start=max(played - len(rows), 0)):
        if not points or points[-1][1] != before:
            points.append((done, before))
        points.append((done + 1, before + net))
    cut = f" (the latest {MOST_ROUNDS:,})" if played > MOST_ROUNDS else ""
    return graph(title, [Series(kind.capitalize(), points)], x_label=f"Rounds played{cut}")
