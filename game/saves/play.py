"""Take a saved game one step on, and keep the history level with it."""

from dataclasses import replace

from django.utils.text import Truncator

from game.engine.games import Game
from game.engine.rules import Rules
from game.records import writing
from game.records.models import move_bit
from game.saves.preferences import Counting
from game.saves.saved_game import SavedGame
from game.saves.saves import Saves

PHRASE_UNUSED = (
    "Your phrase “{phrase}” was for a shoe that made way for another before it was dealt, "
    "so it will not be used. To add it again, press the shoe on the table."
)
LONGEST_QUOTE = 40


def advance(saves: Saves, saved: SavedGame, after: Game) -> SavedGame:
    """Save `after`, which the engine made from the saved game in one step."""
    before = saved.game
    round_ended = after.rounds > before.rounds
    shoe_retired = after.shoe.secret != before.shoe.secret or (round_ended and after.over)
    if after.played or shoe_retired or after.shoe.phrase:
        saved = _entered(saves, saved)
    if before.in_play:
        counting = saves.preferences.counting_under(before.rules)
        saved = _marked(saved, saves.preferences.hints, counting)
    elif after.round is not before.round:
        saved = replace(saved, hinted=0, counted=0)
    if shoe_retired or (round_ended and not before.shoe.dealt):
        writing.keep_shoe(saved.id, before, retired=shoe_retired)
    if round_ended:
        saved = _round_kept(saves, saved, after)
    elif after.balance != before.balance:
        writing.keep_reload(saves.player(), saved.id, after)
    saved = replace(saved, game=after, revision=saved.revision + 1)
    if after.in_play:
        saved = _marked(saved, saves.preferences.hints, Counting.OFF)
    saves.put(saved)
    return saved


def give_up(saves: Saves, saved: SavedGame, successor: Game) -> None:
    """Close a game that makes way for another. A round in play is lost."""
    game = saved.game
    _tell_unused_phrases(saves, game, successor)
    if not saved.in_history or game.over:
        return
    writing.keep_shoe(saved.id, game, retired=True)
    if game.in_play:
        lost = game.forfeit()
        writing.keep_round(saved.id, game, lost, saved.hinted, saved.counted)
        writing.count_round(saves.player(), lost, finished=False)
    writing.close_game(saved.id, finished=False)


def restart(saves: Saves, saved: SavedGame, rules: Rules | None = None) -> SavedGame:
    fresh = SavedGame(saved.game.restart(rules or saves.rules))
    give_up(saves, saved, fresh.game)
    saves.put(fresh)
    return fresh


def change_rules(saves: Saves, saved: SavedGame, rules: Rules) -> None:
    after = saved.game.change_rules(rules)
    _tell_unused_phrases(saves, saved.game, after)
    advance(saves, saved, after)


def choose_rules(saves: Saves, rules: Rules) -> None:
    """Make these the visitor's own. A game that has been dealt keeps its rules."""
    saves.choose(rules)
    saves.player()  # A session with no player lasts only a day.
    follow_rules(saves)


def follow_rules(saves: Saves) -> None:
    for saved in saves.games:
        if saved.game.rules != saves.rules and not saved.game.played:
            restart(saves, saved)


def note_hint(saves: Saves, saved: SavedGame) -> None:
    """The player has been shown advice on the decision before them."""
    if saved.game.in_play and (marked := _marked(saved, True, Counting.OFF)) != saved:
        saves.put(marked)


def _tell_unused_phrases(saves: Saves, game: Game, successor: Game) -> None:
    for shoe, phrase in game.phrases_to_come.items():
        if shoe not in successor.phrases_to_come:
            saves.notices.append(
                PHRASE_UNUSED.format(phrase=Truncator(phrase).chars(LONGEST_QUOTE))
            )


def _marked(saved: SavedGame, hinted: bool, counting: Counting) -> SavedGame:
    assert saved.game.in_play is not None
    bit = move_bit(saved.game.in_play)
    return replace(
        saved,
        hinted=saved.hinted | bit * hinted,
        counted=saved.counted | bit * (counting is not Counting.OFF),
    )


def _entered(saves: Saves, saved: SavedGame) -> SavedGame:
    if saved.in_history:
        return saved
    writing.open_game(saves.player(), saved.id, saved.game)
    return replace(saved, in_history=True)


def _round_kept(saves: Saves, saved: SavedGame, after: Game) -> SavedGame:
    writing.keep_round(saved.id, saved.game, after, saved.hinted, saved.counted)
    if after.over:
        best = writing.bests(saves.player(), after).best_total
        saved = replace(saved, new_best=best is not None and after.balance > best)
        writing.close_game(saved.id, finished=True)
    writing.count_round(saves.player(), after, finished=after.over)
    return saved
