import random

import pytest

from game.engine.game_types import GameType
from game.records import writing
from game.records.models import Game, Record, Round, Shoe

WIN, LOSS, PUSH = "T 9 T 9", "T T 8 T", "T 9 8 9"


def test_a_round_is_stored_with_all_that_replays_it(visitor):
    visitor.open().play(WIN, "stand").play("8S 6D 8H TC 3S KD TH 9C", "split", "double", "stand")
    kept = Round.objects.get(number=2)

    assert (kept.rules, kept.balance, kept.bet, kept.place) == ("rules=standard", 110, 10, 4)
    assert (kept.cards, kept.moves) == ("8S,6D,8H,TC,3S,KD,TH,9C", "split,double,stand")
    assert kept.steps()[-1].net == kept.net == 30
    assert (kept.shoe.secret, kept.shoe.retired_at) == ("", None)


def test_records_count_what_happened(visitor):
    visitor.open().play("A 9 K 9").play(PUSH, "stand").play(WIN, "stand")
    visitor.stack(rounds=19).play(LOSS, "stand")
    record = Record.objects.get()

    assert (record.table, record.best_total, record.most_held) == ("standard", 115, 125)
    assert (record.longest_streak, record.games, record.rounds) == (2, 1, 4)
    assert (record.wins, record.pushes, record.losses, record.blackjacks) == (2, 1, 1, 1)
    assert Shoe.objects.get().retired_at


def test_custom_rules_share_a_row_and_a_game_left_early_sets_no_best(visitor):
    for query in ("decks=2", "decks=3"):
        visitor.open(f"/play/new/?{query}").press("#start").play(LOSS, "stand")
    record = Record.objects.get()
    assert (record.table, record.rounds, record.games) == ("custom", 2, 0)
    assert (record.best_total, record.most_held) == (None, 100)


@pytest.mark.long
def test_the_history_adds_up_to_the_balance(visitor):
    chance = random.Random(7)
    visitor.open("/play/?game=chips&rules=home")
    for _ in range(150):
        buttons = visitor.page.select(".controls button:not([disabled], .word)")
        visitor.press(f"#{chance.choice(buttons)['id']}", htmx=True)
    game = Game.objects.get()
    history = [each.net for each in game.rounds.all()] + [r.amount for r in game.reloads.all()]

    assert history
    assert GameType.CHIPS.format.start + sum(history) == visitor.saved.game.balance


def test_a_move_and_its_history_are_saved_together_or_not_at_all(visitor, monkeypatch):
    before = visitor.open().play(WIN).saved
    monkeypatch.setattr(writing, "count_round", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        visitor.move("stand")
    assert (visitor.saved, Round.objects.count()) == (before, 0)
