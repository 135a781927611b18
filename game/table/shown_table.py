"""The whole table as the player may see it: status, felt, buttons and what stands beside them."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from game.display.buttons import Button, move_buttons
from game.display.rack import Betting
from game.display.scene import Scene, empty_scene, scene
from game.display.vocabulary import Vocabulary, vocabulary_of
from game.display.words import round_name
from game.engine.amounts import written
from game.engine.game_types import GameType
from game.engine.games import Game
from game.engine.moves import Move
from game.records.writing import Bests, has_best_total, record_table
from game.saves.saved_game import SavedGame
from game.table.betting import betting, seated
from game.table.closing import Closing


class Tab(NamedTuple):
    game_type: str
    name: str
    current: bool


@dataclass(frozen=True, slots=True)
class ShownTable:
    """`was` is the balance to show until the new cards have landed.

    `subject` changes with the hand that the buttons act on.
    """

    tabs: tuple[Tab, ...]
    rules_name: str
    progress: str
    to_beat: str
    balance: str
    was: str
    shoe: str
    shuffled: bool
    scene: Scene
    buttons: tuple[Button, ...]
    betting: Betting | None
    reload: str
    subject: str
    aside: str


@dataclass(frozen=True, slots=True)
class Ledger:
    figures: tuple[tuple[str, str], ...]
    fingerprint: str
    next_fingerprint: str
    played: bool


def shown_table(
    saved: SavedGame,
    bests: Bests | None,
    before: Game | None = None,
    best: Move | None = None,
    *,
    totals: bool = True,
) -> ShownTable:
    """The table, with what has changed since `before` in motion and the `best` move marked."""
    game, state = saved.game, saved.game.in_play
    words, length = vocabulary_of(game.type), game.format.length
    felt = _scene(game, words, before, totals)
    number = game.rounds + bool(state or game.tapped or not game.round)
    shuffled = game.shoe_is_undealt or bool(state and game.ran_dry)
    return ShownTable(
        tabs=tuple(
            Tab(each.value, vocabulary_of(each).title, each is game.type) for each in GameType
        ),
        rules_name=game.rules.name,
        progress=round_name(number, length),
        to_beat=_to_beat(game, bests) if bests else "",
        balance=written(game.in_hand),
        was=_balance_was(game) if felt.motion_steps else "",
        shoe=f"{game.cards_left} cards left",
        shuffled=shuffled,
        scene=felt,
        buttons=move_buttons(state, words, best) if state else (),
        betting=betting(game, words),
        reload=written(game.format.reload) if game.broke and not game.over else "",
        subject=f"{number}.{state.active if state else 0}",
        aside=_aside(game, words),
    )


def spoken(table: ShownTable, closing: Closing | None, words: Vocabulary, *, moved: bool) -> str:
    """What the live region reads: each new card and the result, once."""
    said = [table.scene.spoken] if moved else []
    said += [f"Best move: {button.name}." for button in table.buttons if button.best]
    if moved and table.scene.motion_steps and not table.buttons:
        said.append(f"You have {table.balance} {words.unit}.")
        said += ["The shoe is shuffled."] * table.shuffled
    if moved and closing:
        said += [f"{closing.headline}.", closing.play, closing.luck]
        said += ["New personal best."] * closing.new_best
    return " ".join(said)


def ledger(game: Game, records: Bests) -> Ledger:
    best = "–" if records.best_total is None else written(records.best_total)
    has_best = has_best_total(record_table(game))
    first = ("Best total", best) if has_best else ("Streak now", str(game.streak))
    return Ledger(
        (
            first,
            ("Most held", written(records.most_held)),
            ("Longest streak", str(records.longest_streak)),
        ),
        game.shoe.fingerprint,
        game.next_fingerprint,
        played=game.rounds > 0,
    )


def _scene(game: Game, words: Vocabulary, before: Game | None, totals: bool) -> Scene:
    state, boxed = game.round, not game.seating.alone
    if game.tapped:
        chips = () if boxed else tuple(tap.chip for tap in game.tapped)
        felt = empty_scene(game.rules, words, _bets_so_far(game), chips)
    elif state is None:
        felt = empty_scene(game.rules, words, _invitation(game))
    elif before is None or before.round is state:
        felt = scene(state, words, totals=totals, boxed=boxed)
    else:
        since = before.in_play
        felt = scene(state, words, since=since, dealt=not since, totals=totals, boxed=boxed)
    return replace(felt, boxes=seated(game, felt.boxes, words)) if boxed else felt


def _bets_so_far(game: Game) -> str:
    if game.seating.one_circle:
        return f"Your bet: {written(game.ready_bet)}."
    empty = sum(not box.bet for box in game.ready_bets)
    said = f"Your bets: {written(game.ready_bet)} in all."
    return f"{said} A box with no bet sits out." if empty else said


def _invitation(game: Game) -> str:
    aim = "" if game.rounds else "Get nearer to 21 than the dealer, without going over. "
    if game.ready_bet or not game.format.stacked:
        return f"{aim}Deal when ready."
    if game.seating.one_circle:
        return f"{aim}Choose chips to bet."
    return "Tap one of your circles, and then chips to bet on it."


def _balance_was(game: Game) -> str:
    """Winnings arrive after the cards; a stake leaves at once."""
    ended = game.round and game.round.finished
    return written(game.round.spare) if game.round and ended else ""


def _to_beat(game: Game, bests: Bests) -> str:
    if game.format.endless:
        return f"Most held {written(bests.most_held)}"
    if not has_best_total(record_table(game)):
        return ""
    return "No best yet" if bests.best_total is None else f"Best {written(bests.best_total)}"


def _aside(game: Game, words: Vocabulary) -> str:
    """What else the player should hear about now."""
    said = []
    if game.ran_dry and not game.over:
        said.append("The shoe ran out, so its discards were shuffled.")
    if game.round and game.round.aces_stuck and not game.tapped:
        said.append("Too little was left to split the aces again.")
    if game.broke and not game.over:
        said.append(f"You are out of {words.unit}.")
    if not (game.in_play or game.over or game.broke or game.ready_bet) and game.last_bet:
        said.append(f"You no longer have {written(game.last_bet)}. Choose a new amount.")
    return " ".join(said)
