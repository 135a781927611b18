"""Histories to look at, played through the real saves from seeded shoes."""

import random
import subprocess
import sys
from itertools import count

from game.engine.game_types import GameType
from game.engine.games import Game
from game.engine.moves import Move
from game.engine.rules import STANDARD, from_query
from game.engine.shoe import fingerprint
from game.records import models
from game.saves import play
from game.saves.saved_game import SavedGame
from tests.support.stacking import saves_of

PHRASES = [
    " spaces  at both ends ",
    "très bien ♥ 🂡",
    "e\u0301 \uff21\u200b\u202e",
    "'''\"\"\" \\n \\ {secret} %s",
    "'); raise SystemExit('run') #",
    "</code></pre><script>alert(1)</script>",
    "=1+1;@a&decks=2+b#c%41",
    "two\r\nlines\tand a tab",
    "🂡" * 200,
]

# With one deck dealt to a quarter and four hands, a round can need more cards than are left.
DRY_RULES = from_query("rules=standard&decks=1")


def secrets(seed):
    numbers = count()
    return lambda: fingerprint(f"{seed} {next(numbers)}")


def sensible(state):
    if Move.SPLIT in state.legal:
        return Move.SPLIT
    if Move.DOUBLE in state.legal and state.hand.total.points == 11:
        return Move.DOUBLE
    if Move.DECLINE in state.legal:
        return state.legal[state.bet % 2]
    return Move.HIT if Move.HIT in state.legal and state.hand.total.points < 16 else Move.STAND


def next_step(game, bet, source):
    if game.in_play:
        return game.play(sensible(game.in_play), source)
    if game.broke:
        return game.reload()
    return game.deal(min(bet, game.balance // 5 * 5) if game.type is GameType.CHIPS else 10, source)


def played(session_key, game_type, rounds, *, seed=0, rules=STANDARD, phrase="", bets=(5, 25, 50)):
    """Start a game in place of the visitor's own, and play so many rounds or to its end."""
    source, chance = secrets(f"{game_type} {seed}"), random.Random(seed)
    game = Game.start(game_type, rules, source)
    with saves_of(session_key) as saves:
        if old := saves.game(game_type):
            play.give_up(saves, old, old.game)
        saves.active = game_type
        saves.put(saved := SavedGame(game.add_phrase(game.shoe.fingerprint, phrase)))
        while saved.game.rounds < rounds and not saved.game.over:
            saved = play.advance(saves, saved, next_step(saved.game, chance.choice(bets), source))
    return saved


def change(session_key, step):
    """Take the game on the table one step on."""
    with saves_of(session_key) as saves:
        saved = saves.game(saves.active)
        return play.advance(saves, saved, step(saved.game))


def given_up(session_key):
    with saves_of(session_key) as saves:
        play.restart(saves, saves.game(saves.active))


def played_dry(session_key, phrase=""):
    """A chips game whose last round needed the discards of its first shoe."""
    for seed in range(10_000):
        source = secrets(f"{GameType.CHIPS} {seed}")
        game = Game.start(GameType.CHIPS, DRY_RULES, source)
        game = game.add_phrase(first := game.shoe.fingerprint, phrase)
        while game.shoe.fingerprint == first:
            game = next_step(game, 10, source)
        if game.ran_dry:
            options = {"seed": seed, "rules": DRY_RULES, "phrase": phrase, "bets": (10,)}
            return played(session_key, GameType.CHIPS, game.rounds, **options)
    raise AssertionError("no shoe ran dry")


def lengthen(saved, rounds):
    """Repeat a game's rounds until it has so many, without the time it takes to play them."""
    kept = list(models.Round.objects.filter(game_id=saved.id).order_by("number").values())
    balance, copies = saved.game.balance, []
    for number in range(len(kept) + 1, rounds + 1):
        row = kept[number % len(kept)]
        # Topped up, so that every copy can pay for its moves.
        balance = max(balance, 1000)
        copies.append(models.Round(**row | {"id": None, "number": number, "balance": balance}))
        balance += row["net"]
    models.Round.objects.bulk_create(copies)


def run_script(page):
    """What the page's own lines of Python print, with only the standard library to hand."""
    script = page.select_one("pre code").text
    command = [sys.executable, "-I", "-S", "-"]
    done = subprocess.run(command, input=script, capture_output=True, text=True, check=True)
    return [line.split() for line in done.stdout.splitlines()]


def drawn(element):
    return [use["href"][-2:] for use in element.select(".card use")]
