"""Give each casino table the share of the Custom record that its own rounds made."""

from collections import defaultdict
from typing import Any

from django.db import migrations

TABLES = {
    "rules=standard&soft17=hit": "vegas",
    "rules=standard&decks=8&surrender=no": "atlantic",
    "rules=standard&peek=no&surrender=no": "european",
    "rules=standard&decks=2&shuffle=half&soft17=hit&surrender=no": "double-deck",
    "rules=tough&double=any&hands=4&pairs=value&even_money=no": "six-five",
}
HAD_THEIR_OWN = ["rules=standard", "rules=home", "rules=tough", "rules=classic"]


def count_game(record: Any, game: Any) -> None:
    streak = left = 0
    for row in game.rounds.order_by("number"):
        left = row.balance + row.net
        streak = 0 if row.net < 0 else streak + (row.net > 0)
        low, high = sorted(card[0] for card in row.cards.split(",")[0:3:2])
        record.most_held = max(record.most_held, row.balance, left)
        record.longest_streak = max(record.longest_streak, streak)
        record.rounds += 1
        record.wins += row.net > 0
        record.pushes += row.net == 0
        record.losses += row.net < 0
        record.blackjacks += low == "A" and high in "TJQK"
    if game.finished:
        record.games += 1
        record.best_total = max(record.best_total or 0, left)


def split_custom(apps: Any, schema_editor: Any) -> None:
    record_model = apps.get_model("records", "Record")
    games = apps.get_model("records", "Game").objects.filter(kind="points")
    for player in set(games.filter(rules__in=TABLES).values_list("player", flat=True)):
        records: dict[str, Any] = defaultdict(lambda: record_model(most_held=0))
        for game in games.filter(player=player).exclude(rules__in=HAD_THEIR_OWN):
            count_game(records[TABLES.get(game.rules, "custom")], game)
        record_model.objects.filter(player=player, table="custom").delete()
        for table, record in records.items():
            if record.rounds:
                record.player_id, record.table = player, table
                record.save()


class Migration(migrations.Migration):
    dependencies = [("records", "0002_games_by_end")]

    operations = [migrations.RunPython(split_custom)]
