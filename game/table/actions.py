"""What a form from the table asks of the game."""

from typing import Any, NamedTuple

from django.http import QueryDict

from game.display.vocabulary import vocabulary_of
from game.engine.errors import MoveError, quoted
from game.engine.game_types import GameType
from game.engine.games import Chart
from game.engine.notation import plain, read_amount, read_move
from game.engine.rules import Rules, names_rules, read_rules
from game.engine.seating import SPOTS
from game.forms import digest, read_choice
from game.saves import play
from game.saves.saved_game import SavedGame
from game.saves.saves import Saves

STALE = "This table had moved on, so nothing was changed. Here is where it stands."


class Revision(NamedTuple):
    game_type: str
    id: str
    number: int


def read_game_type(params: QueryDict) -> GameType | None:
    word = plain(params.get("game", "")).lower()
    return GameType(word) if word in tuple(GameType) else None


def named_game(saves: Saves, form: QueryDict) -> SavedGame | None:
    return saves.game(read_game_type(form) or saves.active)


def named_or_new_game(saves: Saves, params: QueryDict) -> SavedGame:
    return saves.game_or_new(read_game_type(params) or saves.active)


def named_rules(params: QueryDict) -> Rules | None:
    return read_rules(params) if names_rules(params) else None


def naming(saved: SavedGame) -> dict[str, Any]:
    """What a page needs to name this game: in its links, in its forms and in its sentences."""
    game_type = saved.game.type
    revision = Revision(game_type.value, saved.id.hex, saved.revision)
    return {
        "game_type": revision.game_type,
        "revision": revision,
        "words": vocabulary_of(game_type),
    }


def is_current(saved: SavedGame, form: QueryDict) -> bool:
    """Whether the form was made for the game just as it is now."""
    return (form.get("id"), form.get("revision")) == (saved.id.hex, str(saved.revision))


def is_repeat(saved: SavedGame | None, form: QueryDict) -> bool:
    """Whether this very form made the last change: a second click, or a retry."""
    return saved is not None and saved.last_form == digest(form)


def act(saves: Saves, saved: SavedGame, form: QueryDict, chart: Chart) -> SavedGame:
    """Do it, or raise the engine's refusal before anything has changed."""
    game = saved.game
    if "move" in form:
        move = str(form["move"])
        if plain(move).lower() != "deal":
            return play.advance(saves, saved, game.play(read_move(move), chart=chart))
        what = vocabulary_of(game.type).bet_name
        bet = read_amount(str(form["bet"]), what) if "bet" in form else None
        return play.advance(saves, saved, game.deal(bet, chart=chart))
    if "chip" in form:
        chip = read_amount(str(form["chip"]), "chip")
        spot = SPOTS[read_choice(form.get("spot", ""), "circle", SPOTS)]
        return play.advance(saves, saved, game.tap(chip, spot))
    match form.get("do", ""):
        case "undo":
            return play.advance(saves, saved, game.undo())
        case "clear":
            return play.advance(saves, saved, game.clear())
        case "reload":
            return play.advance(saves, saved, game.reload())
        case "again" if game.over:
            return play.restart(saves, saved)
        case "again":
            raise MoveError("This game is not over yet.")
        case "":
            raise MoveError("No move was chosen.")
        case other:
            raise MoveError(f"{quoted(other)} is not something the table can do.")
