"""The whole table as the player may see it: status, felt, buttons and what stands beside them."""

from dataclasses import dataclass

from game.engine.amounts import written
from game.engine.games import POINTS_ROUNDS, RELOAD, START, Game, Kind
from game.engine.moves import Move
from game.felt import words
from game.felt.buttons import Button, move_buttons
from game.felt.scene import Scene, empty_scene, scene
from game.records.keeping import Bests
from game.seat.saved import SavedGame
from game.table.betting import Betting, betting


@dataclass(frozen=True, slots=True)
class Closing:
    headline: str
    total: str
    change: str
    new_best: bool


@dataclass(frozen=True, slots=True)
class ShownTable:
    """`was` is the balance to show until the new cards have landed."""

    kind: str
    id: str
    turn: str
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
    closing: Closing | None
    aside: str


def shown_table(
    saved: SavedGame, bests: Bests, before: Game | None = None, best: Move | None = None
) -> ShownTable:
    """The table, with what has changed since `before` in motion and the `best` move marked."""
    game, state = saved.game, saved.game.in_play
    felt = _scene(game, before)
    number = game.rounds + bool(state or game.tapped or not game.round)
    points = game.kind is Kind.POINTS
    shuffled = game.shoe_is_undealt or bool(state and game.ran_dry)
    return ShownTable(
        kind=game.kind.value,
        id=saved.id.hex,
        turn=str(saved.turn),
        rules_name=game.rules.name,
        progress=f"Round {number} of {POINTS_ROUNDS}" if points else f"Round {number:,}",
        to_beat=_to_beat(game, bests),
        balance=written(game.in_hand),
        was=_balance_was(game) if felt.beats else "",
        shoe=f"{game.cards_left} cards left",
        shuffled=shuffled,
        scene=felt,
        buttons=move_buttons(state, game.kind, best) if state else (),
        betting=None if state or game.over or game.broke else betting(game),
        reload=written(RELOAD) if not points and game.broke else "",
        closing=_closing(saved) if game.over else None,
        aside=_aside(game),
    )


def spoken(table: ShownTable, *, moved: bool) -> str:
    """What the live region reads: each new card and the result, once."""
    said = [table.scene.spoken] if moved else []
    said += [f"Best move: {button.name}." for button in table.buttons if button.best]
    if moved and table.scene.beats and not table.buttons:
        said.append(f"You have {table.balance} {table.kind}.")
        said += ["The shoe is shuffled."] * table.shuffled
    if moved and table.closing:
        said += [f"{table.closing.headline}."] + ["New personal best."] * table.closing.new_best
    return " ".join(said)


def _scene(game: Game, before: Game | None) -> Scene:
    if game.tapped:
        return empty_scene(
            game.rules, game.kind, f"Your bet: {written(game.ready_bet)}.", game.tapped
        )
    if game.round is None:
        return empty_scene(game.rules, game.kind, _invitation(game))
    if before is None or before.round is game.round:
        return scene(game.round, game.kind)
    return scene(game.round, game.kind, since=before.in_play, dealt=not before.in_play)


def _invitation(game: Game) -> str:
    aim = "" if game.rounds else "Get nearer to 21 than the dealer, without going over. "
    return aim + ("Deal when ready." if game.kind is Kind.POINTS else "Choose chips to bet.")


def _balance_was(game: Game) -> str:
    """Winnings arrive after the cards; a stake leaves at once."""
    ended = game.round and game.round.finished
    return written(game.round.spare) if game.round and ended else ""


def _to_beat(game: Game, bests: Bests) -> str:
    if game.kind is Kind.CHIPS:
        return f"Most held {written(bests.most_held)}"
    return "No best yet" if bests.best_total is None else f"Best {written(bests.best_total)}"


def _aside(game: Game) -> str:
    """What else the player should hear about now."""
    said = []
    if game.ran_dry and not game.over:
        said.append("The shoe ran out, so its discards were shuffled.")
    if game.round and game.round.aces_stuck and not game.tapped:
        said.append("Too little was left to split the aces again.")
    if game.broke and not game.over:
        said.append("You are out of chips.")
    if not (game.in_play or game.over or game.broke or game.ready_bet) and game.last_bet:
        said.append(f"You no longer have {written(game.last_bet)}. Choose a new amount.")
    return " ".join(said)


def _closing(saved: SavedGame) -> Closing:
    game = saved.game
    change = game.balance - START[game.kind]
    return Closing(
        "Too few points to go on" if game.broke else f"{POINTS_ROUNDS} rounds played",
        written(game.balance),
        f"{words.signed(change)} from the start" if change else "Just where you began",
        saved.new_best,
    )
