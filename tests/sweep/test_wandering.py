"""Someone presses whatever is in front of them, some of it twice, and the books still balance."""

import os
from itertools import count
from random import Random
from unittest.mock import patch

import pytest

from game.accounts.models import User
from game.coach.graded_rounds import Totals
from game.coach.models import GradedRound
from game.engine.game_types import GameType
from game.engine.rules import CHOICES
from game.engine.shoe import fingerprint
from game.records.models import Game
from game.records.pages.shoes import proof_of, shoes_of, shown
from tests.accounts.pages.books import check_books
from tests.accounts.people import sign_in, sign_up
from tests.support.company import sit
from tests.support.stacking import saves_of
from tests.support.visitor import Visitor

WIDE = os.environ.get("UPCARD_SWEEP") == "wide"
SEEDS, PRESSES = (range(12), 400) if WIDE else (range(1), 150)

PAGES = ("/play/why/", "/play/hint/", "/review/", "/practice/?drill=mistakes", "/records/")


class Wanderer(Visitor):
    def __init__(self, dice):
        super().__init__()
        self.dice = dice

    def send(self, path, data=None, htmx=False):
        super().send(path, data, htmx)
        assert self.response.status_code == 200, (path, data, self.text()[:300])
        return self

    def wander(self, presses):
        self.open().change_rules()
        self.press("#hints", verdicts="on", counting="show")
        errands = (self.read, self.switch, self.change_rules, self.add_phrase, self.start_again)
        for _ in range(presses):
            self.dice.choices((self.press_any, self.seat, *errands), (80, 3, 10, 4, 2, 2, 1))[0]()
        return self

    def press_any(self):
        buttons = self.page.select("form.controls button:not([disabled])")
        keen = [5 if button["value"] in ("deal", "split") else 1 for button in buttons]
        path, form = self.form(f"#{self.dice.choices(buttons, keen)[0]['id']}")
        if circles := self.page.select("[name=spot]"):
            form["spot"] = self.dice.choice(circles)["value"]
        self.send(path, form, htmx=True)
        if self.dice.random() < 0.1:
            before = self.saved
            assert self.send(path, form).saved == before

    def read(self):
        self.open(self.dice.choice(PAGES)).open()

    def switch(self):
        self.open(f"/play/?game={self.dice.choice(list(GameType))}")
        self.press("#hints", hints=self.dice.choice(("on", "off")))

    def seat(self):
        if not self.open("/play/?game=chips").saved.game.in_play:
            hands = self.dice.randint(1, 3)
            sides = self.dice.sample(["pairs", "poker"], self.dice.randint(0, 2))
            sit(self, hands, self.dice.choice([0, 2, 7 - hands]), sides=sides)

    def change_rules(self):
        """One deck dealt deep, where the cards seen matter most and the shoe can run dry."""
        rules = {key: self.dice.choice(list(words)) for key, words in CHOICES.items()}
        self.open("/play/rules/").press(
            "#play-custom", **rules | {"decks": 1, "shuffle": "quarter"}
        )
        if self.page.select("#start"):
            self.press("#start")

    def add_phrase(self):
        self.open("/play/shoe/").press("#add-next", next_phrase=f"luck ♠ {self.dice.random()}")
        if self.page.select("#retire"):
            self.press("#retire")
        self.open()

    def start_again(self):
        self.open("/play/new/").press("#start")


@pytest.mark.parametrize("seed", SEEDS)
def test_the_books_balance_whatever_is_pressed(seed):
    dice, secrets = Random(seed), (fingerprint(f"{seed} {n}") for n in count())
    with patch("game.engine.shoe.secrets") as generator:
        generator.token_hex = lambda size: next(secrets)
        sign_up(Wanderer(dice).wander(PRESSES // 3))
        visitor = sign_in(Wanderer(dice).wander(PRESSES // 3))
        while choices := visitor.open().page.select("button[name=keep]"):
            visitor.press("button[name=keep]", keep=dice.choice(choices)["value"])
        visitor.wander(PRESSES // 3)

    user = User.objects.get()
    check_books(user)
    assert sum(game.rounds.count() for game in Game.objects.all()) > PRESSES // 20
    for game in Game.objects.all():
        check_game(visitor.open(f"/review/{game.id.hex}/?all=1"), game)
    check_shoes(visitor, user.player.pk)


def check_game(visitor, game):
    """Each round starts from what the last one left, and its review comes to the same sum."""
    balance, won = GameType(game.type).format.start, 0
    reloads = dict(game.reloads.values_list("after_round", "amount"))
    for number, row in enumerate(game.rounds.order_by("number"), start=1):
        last = row.steps()[-1]
        assert (row.number, row.balance) == (number, balance)
        assert row.net == (last.forfeit() if row.forfeited else last).net
        balance, won = balance + row.net + reloads.get(number, 0), won + row.net
    graded = GradedRound.objects.filter(game=game).order_by("number").last()
    totals = Totals(*graded.totals) if graded else Totals()
    assert (totals.rounds, totals.net) == (game.rounds.count(), 100 * won)
    visitor.open(f"/records/games/{game.id.hex}/")


def check_shoes(visitor, player_id):
    """A shoe is secret just while it is on a table, and then its rounds are the shuffle's."""
    with saves_of(visitor.session_key) as saves:
        games = [saved.game for saved in map(saves.game, GameType) if saved and not saved.game.over]
    live = {game.shoe.fingerprint for game in games}
    for shoe in shown(shoes_of(player_id)):
        assert (shoe.secret is None) == (shoe.fingerprint in live)
        assert shoe.secret is None or proof_of(shoe).differing == []
