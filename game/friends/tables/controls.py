"""What one person can do at a table just now, and what is said to them alone."""

from typing import NamedTuple

from game.advice.solution_cache import solution_for
from game.coach.verdict import Position, Verdict
from game.display.buttons import Button, move_buttons
from game.display.rack import Betting, chips_to_stack
from game.display.vocabulary import CHIPS
from game.engine.amounts import written
from game.engine.boxes import Box, leaves_nothing
from game.engine.friends_table.seat import LEAST_BET, START, Plan, Seat
from game.engine.friends_table.table import FriendsTable, How
from game.engine.moves import Move
from game.engine.replay import earlier
from game.saves.preferences import Preferences
from game.solver import best_move

AWAY = "You are away, and the table is not waiting for you."
OUT = "You are out of chips, and out of the tournament."


class Controls(NamedTuple):
    """At most one of these, but for a button with a `label`, to `do` something while `waiting`."""

    buttons: tuple[Button, ...] = ()
    betting: Betting | None = None
    reload: int = 0
    waiting: str = ""
    do: str = ""
    label: str = ""


def controls(state: FriendsTable, me: str) -> Controls:
    seat = state.seat(me)
    if state.over:
        return Controls()
    if seat is None:
        return _of_watcher(state, state.anyone(me))
    if state.is_out(seat) and state.clock:
        return Controls(waiting=OUT)
    if state.is_out(seat):
        return Controls(waiting=OUT, do="hurry", label="Start the clock")
    if state.in_play and state.turn == me:
        seen = state.in_play.seen_by(me)
        best = best_move(solution_for(state.rules).values(seen.decision)) if state.hinted else None
        return Controls(move_buttons(seen, CHIPS, best))
    if state.in_play:
        return _while_others_play(state, seat)
    if seat.bet and state.waits_for_host:
        return Controls(waiting="Your bet is placed, and waits for the game to start.")
    if seat.bet:
        return Controls(
            waiting="Your bet is placed. The cards come when all have bet, or the clock runs out."
        )
    return Controls(reload=START) if seat.broke else Controls(betting=_rack(state, seat))


def remark(state: FriendsTable, me: str, preferences: Preferences) -> Verdict | str:
    """The hint that was asked for, what the clock did, or the coach's word on the last move."""
    seat, last = state.seat(me), state.last_move(me)
    if state.in_play and state.turn == me and state.hinted:
        why = Position(state.in_play.seen_by(me)).why(CHIPS, None)
        return Verdict(True, "Hint", f"The best move is to {CHIPS.verb(why.best)}.", why=why)
    if seat is None or seat.bet or seat.tapped:
        return ""
    if seat.away and state.takes_bets and not state.is_out(seat):
        return f"{AWAY} Bet, and you are back."
    if state.in_play and last is None and seat.missed and not seat.away:
        if state.length:
            return f"The clock ran out before your bet was placed, so it is {LEAST_BET}."
        return "The clock ran out before your bet was placed."
    if state.round is None or last is None or seat.away:
        return ""
    move = state.round.moves[last]
    if state.how[last] is How.CLOCK:
        stood = move is Move.STAND
        return (
            "No move came from you, so your hand stood."
            if stood
            else "No answer came from you, so the offer was declined."
        )
    if not (preferences.verdicts or preferences.corrections):
        return ""
    said = Position(earlier(state.round, last).seen_by(me)).judge(move, CHIPS)
    return said if preferences.verdicts or said.corrects else ""


def _of_watcher(state: FriendsTable, watcher: Seat | None) -> Controls:
    if state.seats_closed:
        return Controls(waiting="The seats closed at the first deal, so you are watching.")
    if watcher is None or watcher.plan is not Plan.PLAY:
        chips = written(watcher.chips if watcher else START)
        return Controls(
            waiting=f"You are watching, with {chips} chips.", do="sit", label="Sit down"
        )
    if state.in_play and any(seat.computer or seat.away for seat in state.seats):
        return Controls(waiting="The table is full. A seat can change hands when this round ends.")
    return Controls(waiting="The table is full, so you are watching until a seat is free.")


def _while_others_play(state: FriendsTable, seat: Seat) -> Controls:
    box = state.box_of(seat.key)
    if seat.plan is not Plan.PLAY:
        return Controls(waiting="You leave when this round ends.", do="sit", label="Stay")
    if seat.away:
        return Controls(waiting=AWAY, do="sit", label="I’m back")
    if box is None:
        return Controls(waiting="You have no bet in this round, and play from the next.")
    if state.in_play and state.in_play.decision.is_insurance:
        return Controls(waiting="The dealer offers insurance, seat by seat.")
    if state.in_play and box > state.in_play.hand.box and state.in_play.as_dealt(box).standing:
        return Controls(waiting="Your turn is coming.")
    return Controls(waiting="You have no move left to make in this round.")


def _rack(state: FriendsTable, seat: Seat) -> Betting:
    bet, tapped = seat.ready_bet, bool(seat.tapped)
    if not (state.number or state.has_a_bet) and (
        seat.key == state.host or not state.waits_for_host
    ):
        deal = f"Bet {bet} and start the game"
    else:
        deal = f"Bet {bet}" if state.in_company else f"Deal · {bet}"
    return Betting(
        True,
        chips_to_stack(seat.most_bet - sum(seat.tapped)),
        deal,
        thin=leaves_nothing(state.rules, (Box(bet),), seat.chips),
        can_undo=tapped,
        can_clear=tapped,
    )
