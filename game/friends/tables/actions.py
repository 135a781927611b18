"""What a form from a table for friends asks of it. The caller has locked it."""

from django.http import QueryDict
from django.utils import timezone

from game.coach.grading import grade
from game.coach.skills import note_miss
from game.engine.errors import GameError, MoveError, quoted
from game.engine.friends_table import betting, dealing, seating
from game.engine.friends_table.table import FriendsTable, How
from game.engine.moves import Move
from game.engine.notation import plain, read_amount, read_move
from game.forms import digest
from game.friends.tables import keeping, reactions
from game.friends.tables.models import Friend, Table
from game.solver import Solution

MOVED_ON = "The table had moved on, so nothing was changed."
TOO_LATE = "The clock had run out, so that move came too late."
BET_TOO_LATE = "The cards had already come, so that bet was not placed."


def revision(state: FriendsTable, friend: Friend) -> str:
    """It changes with the round and with this seat's own doings, so others never make it stale."""
    in_play = state.in_play
    moves = in_play.movers.count(state.box_of(friend.key)) if in_play else "b"
    return f"{state.played}.{moves}.{friend.last_form}"


def press(table: Table, friend: Friend, form: QueryDict, solution: Solution) -> str:
    """Do it, or give the reason why not. Even then it shows that its sender is there."""
    state, reason = seating.stir(table.state, friend.key), ""
    try:
        state = _acted(table, state, friend, form, solution)
    except dealing.TurnError as refusal:
        reason = f"It is {table.names[refusal.key]}’s turn, not yours."
    except GameError as refusal:
        reason = str(refusal)
    table.active_at = timezone.now()
    keeping.carry_on(table, state, solution)
    return reason


def _acted(
    table: Table, state: FriendsTable, friend: Friend, form: QueryDict, solution: Solution
) -> FriendsTable:
    key, word = friend.key, plain(form.get("move", "")).lower()
    if "react" in form:
        reactions.react(table, friend, form.get("react", ""))
        return state
    if "sound" in form:
        return state
    match form.get("do"):
        case "sit":
            return seating.sit(state, key)
        case "leave":
            return seating.walk_off(state, key)
        case "hurry":
            return dealing.hurry(state, key)
        case "hint" if not table.hints:
            raise MoveError("The maker has turned hints off at this table.")
        case "hint":
            return dealing.hint(state, key)
    if digest(form) == friend.last_form:  # A second click, or a retry.
        return state
    if form.get("revision") != revision(state, friend):
        raise _stale(state, key, word)
    if word and word != "deal":
        after = dealing.move(state, key, move := read_move(word))
        _note_if_missed(state, friend, move, solution)
    else:
        after = _bet(state, key, form)
    friend.last_form = digest(form)
    friend.save(update_fields=["last_form"])
    return after


def _bet(state: FriendsTable, key: str, form: QueryDict) -> FriendsTable:
    if form.get("move"):
        named = read_amount(str(form["bet"]), "bet") if "bet" in form else None
        return betting.place(state, key, named)
    if "chip" in form:
        return betting.tap(state, key, read_amount(str(form["chip"]), "chip"))
    match form.get("do", ""):
        case "undo":
            return betting.undo(state, key)
        case "clear":
            return betting.clear(state, key)
        case "reload":
            return betting.reload(state, key)
        case "":
            raise MoveError("No move was chosen.")
        case other:
            raise MoveError(f"{quoted(other)} is not something the table can do.")


def _stale(state: FriendsTable, key: str, word: str) -> GameError:
    state.playing(key)
    if word in ("", "deal"):
        return MoveError(BET_TOO_LATE if state.in_play else MOVED_ON)
    if state.last_how(key) is How.CLOCK:
        return MoveError(TOO_LATE)
    dealing.to_move(state, key)
    return MoveError(MOVED_ON)


def _note_if_missed(state: FriendsTable, friend: Friend, move: Move, solution: Solution) -> None:
    before = dealing.to_move(state, friend.key).seen_by(friend.key)
    graded = grade(solution, before.decision, move)
    if not graded.right:
        note_miss(friend.player_id, solution, before, graded.loss)
