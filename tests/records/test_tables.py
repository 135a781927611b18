"""Each named rule set has a record of its own, and Custom sets share one."""

from importlib import import_module

import pytest
from django.core.management import call_command

from game.engine.rules import CASINO_TABLES
from game.records import writing
from game.records.models import Record

migration = import_module("game.records.migrations.0003_casino_records")

WIN, LOSS, BLACKJACK = "TS 9D TH 8C", "TS TD 7H 9C", "AS 9D KH 8C"


def finish(visitor, rules, last=WIN):
    visitor.open(f"/play/new/?{rules}").press("#start").play(BLACKJACK).play(WIN, "stand")
    visitor.play(LOSS, "stand").stack(rounds=19).play(last, "stand")
    assert visitor.saved.game.over
    return visitor


def records():
    return sorted(Record.objects.values_list(*(f.name for f in Record._meta.fields[1:])))


def test_a_first_game_at_a_casino_table_has_no_best_to_beat(visitor):
    finish(visitor, "rules=vegas")
    for rules, to_beat in ("european", "No best yet"), ("vegas", "Best 125"):
        assert visitor.open(f"/play/new/?rules={rules}").press("#start").text("#to-beat") == to_beat
    assert "Las Vegas shoe" in visitor.open("/records/").text("#record-vegas")


def test_no_best_is_claimed_across_custom_sets(visitor):
    finish(finish(visitor, "decks=3", last=LOSS), "decks=4")
    assert not visitor.saved.new_best
    assert "Best" not in visitor.text("#table") + visitor.text("#ledger")
    plaque = visitor.open("/records/").text("#record-custom")
    assert ("Games finished 2" in plaque, "Best" in plaque) == (True, False)


@pytest.mark.long
def test_the_migration_gives_the_records_that_play_would_have(visitor, transactional_db):
    migrated = ("vegas", "atlantic", "european", "double-deck", "six-five")
    assert {CASINO_TABLES[key].stored: key for key in migrated} == migration.TABLES
    for rules in "rules=vegas", "decks=3", "rules=six-five", "rules=home":
        finish(visitor, rules)
    finish(visitor, "rules=vegas", last=LOSS)
    visitor.open("/play/new/?rules=european").press("#start").play(WIN)
    visitor.open("/play/new/").press("#start")
    right = records()
    for record in Record.objects.filter(table__in=CASINO_TABLES):
        record.delete()
        record.table = "custom"
        writing.add_to_record(record)
    assert len(records()) == 2
    call_command("migrate", "records", "0003", verbosity=0)
    call_command("migrate", "records", "0002", fake=True, verbosity=0)
    call_command("migrate", verbosity=0)
    assert records() == right
