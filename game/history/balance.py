"""The balance after every round, as a chart."""

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from game.engine.amounts import Amount
from game.engine.games import Kind
from game.felt.graph import Graph, Series, graph
from game.records import models

# Older rounds are left off, so that no history is too long to draw at once.
MOST_ROUNDS = 20_000


def balance_graph(title: str, kind: Kind, games: QuerySet[models.Game]) -> Graph:
    """Games follow one another on one line, which jumps at a reload or a new game."""
    games = games.filter(kind=kind)
    rounds = models.Round.objects.filter(game__in=games)
    played = rounds.count()
    newest = rounds.order_by("-game__started_at", "-game_id", "-number")
    rows = list(newest.values_list("balance", "net")[:MOST_ROUNDS])
    points: list[tuple[int, Amount]] = []
    for done, (before, net) in enumerate(reversed(rows), start=max(played - len(rows), 0)):
        if not points or points[-1][1] != before:
            points.append((done, before))
        points.append((done + 1, before + net))
    if (reloaded := _just_reloaded(games)) and points:
        done, left = points[-1]
        points.append((done, left + reloaded))
    cut = f" (the latest {MOST_ROUNDS:,})" if played > MOST_ROUNDS else ""
    return graph(title, [Series(kind.capitalize(), points)], x_label=f"Rounds played{cut}")


def _just_reloaded(games: QuerySet[models.Game]) -> Amount:
    """A reload shows in the next round's balance; this is the one with no round after it."""
    later = models.Round.objects.filter(game=OuterRef("game"), number__gt=OuterRef("after_round"))
    reloads = models.Reload.objects.filter(~Exists(later), game=Subquery(games.values("pk")[:1]))
    return sum(reloads.values_list("amount", flat=True))
