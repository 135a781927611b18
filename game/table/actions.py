"""What a form from the table asks of the game."""

from django.http import QueryDict

from game.engine.errors import MoveError, quoted
from game.engine.games import Kind
from game.engine.notation import plain, read_amount, read_move
from game.seat import play
from game.seat.saved import SavedGame
from game.seat.seat import Seat

STALE = "This table had moved on, so nothing was changed. Here is where it stands."


def read_kind(params: QueryDict) -> Kind | None:
    word = plain(params.get("game", "")).lower()
    return Kind(word) if word in tuple(Kind) else None


def named_game(seat: Seat, form: QueryDict) -> SavedGame | None:
    return seat.game(read_kind(form) or seat.active)


def form_fields(saved: SavedGame) -> dict[str, str]:
    return {"kind": saved.game.kind.value, "id": saved.id.hex, "turn": str(saved.turn)}


def is_current(saved: SavedGame, form: QueryDict) -> bool:
    """Whether the form was made for the game just as it is now."""
    return (form.get("id"), form.get("turn")) == (saved.id.hex, str(saved.turn))


def act(seat: Seat, saved: SavedGame, form: QueryDict) -> SavedGame:
    """Do it, or raise the engine's refusal before anything has changed."""
    game = saved.game
    if "move" in form:
        move = str(form["move"])
        if plain(move).lower() != "deal":
            return play.advance(seat, saved, game.play(read_move(move)))
        what = "bet" if game.kind is Kind.CHIPS else "amount"
        bet = read_amount(str(form["bet"]), what) if "bet" in form else None
        return play.advance(seat, saved, game.deal(bet))
    if "chip" in form:
        return play.advance(seat, saved, game.tap(read_amount(str(form["chip"]), "chip")))
    match form.get("do", ""):
        case "undo":
            return play.advance(seat, saved, game.undo())
        case "clear":
            return play.advance(seat, saved, game.clear())
        case "reload":
            return play.advance(seat, saved, game.reload())
        case "again" if game.over:
            return play.restart(seat, saved)
        case "again":
            raise MoveError("This game is not over yet.")
        case "":
            raise MoveError("No move was chosen.")
        case other:
            raise MoveError(f"{quoted(other)} is not something the table can do.")
