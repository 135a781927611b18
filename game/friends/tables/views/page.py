"""Answer with a table: the whole page, the table alone for htmx, or only what others changed."""

from typing import Any, NamedTuple
from zlib import crc32

from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django_htmx.http import retarget

from game.advice.solution_cache import solution_for
from game.display.addresses import fair_address, origin
from game.display.rulebook import rule_lines
from game.display.scene import Scene
from game.display.vocabulary import CHIPS
from game.engine.amounts import written
from game.engine.friends_table.seat import LEAST_BET, Seat
from game.engine.friends_table.table import BET_SECONDS, MOVE_SECONDS
from game.friends.answers import by_code_of
from game.friends.invitation import invitation
from game.friends.news import Seen, is_quiet
from game.friends.tables import actions, controls, standing
from game.friends.tables.ending import ending
from game.friends.tables.felt import Moment, bets, felt, is_cleared
from game.friends.tables.models import Friend, Table
from game.friends.tables.reactions import REACTIONS, just_said
from game.responses import Request, address, token_for_reply
from game.saves.preferences import Pace, Preferences

Context = dict[str, Any]

LONGEST_STEADY = 16  # Steps: the deal to seven boxes.

by_code = by_code_of(Table)


class Aids(NamedTuple):
    sound: bool
    hint: bool
    can_hint: bool
    react: bool


def whole_page(
    request: Request, table: Table, friend: Friend | None, preferences: Preferences, error: str = ""
) -> HttpResponse:
    """With no `friend` it is the big screen."""
    context = _table(request, table, friend, preferences, None, error) | {
        "invitation": invitation(request, table),
        "is_maker": bool(friend and table.is_made_by(friend.player_id)),
        "reactions": REACTIONS,
        "bet_seconds": BET_SECONDS,
        "move_seconds": MOVE_SECONDS,
        "lines": rule_lines(table.rule_set, CHIPS),
    }
    return render(request, "tables/table.html" if friend else "tables/screen.html", context)


def changes(
    request: Request,
    table: Table,
    friend: Friend | None,
    preferences: Preferences,
    since: Moment | None,
    error: str = "",
) -> HttpResponse:
    context = _table(request, table, friend, preferences, since, error)
    context |= {"asked": request.method == "POST", "csrf_token": token_for_reply(request)}
    return retarget(HttpResponse(render_to_string("tables/_changes.html", context)), "#table")


def others_news(table: Table, friend: Friend | None) -> HttpResponse:
    """It leaves alone the cards that are landing, and the buttons under a finger."""
    me = friend.key if friend else ""
    boxes = bets(table, me) if is_cleared(table.state, me) else ()
    return HttpResponse(
        render_to_string("tables/_news.html", _news(table, friend) | {"boxes": boxes})
    )


def phase(table: Table, friend: Friend | None) -> str:
    """It changes with anything that `others_news` leaves out, and starts with the `Moment`."""
    state = table.state
    seats = [(seat.key, seat.away, seat.key in table.names) for seat in state.seats]
    own = friend and (state.anyone(friend.key), actions.revision(state, friend))
    seat = friend and state.seat(friend.key)
    offers = (
        not state.number and (state.waits_for_host, state.has_a_bet),
        seat and state.is_out(seat) and state.clock,
        state.in_company,
        table.hints,
    )
    ends = state.over, state.closed, table.rematch_id
    digest = crc32(repr((seats, own, offers, ends)).encode())
    return "{}.{}.{:x}".format(*Moment.of(state), digest)


def _news(table: Table, friend: Friend | None) -> Context:
    me = friend.key if friend else ""
    seen = Seen(phase(table, friend), str(table.version), is_quiet(table.active_at))
    return {
        "table": table,
        "turn": standing.turn(table, me),
        "progress": standing.progress(table.state, is_cleared(table.state, me)),
        "board": standing.board(table, me),
        "between_rounds": bool(
            table.state.played and not (table.state.in_play or table.state.finished)
        ),
        "said": just_said(table, me),
        "poll": table.page("news", f"seen={seen}" if friend else f"screen&seen={seen}"),
        "quiet": seen.quiet,
        "on_screen": friend is None,
    }


def _table(
    request: Request,
    table: Table,
    friend: Friend | None,
    preferences: Preferences,
    since: Moment | None,
    error: str,
) -> Context:
    state, me = table.state, friend.key if friend else ""
    solution_for(state.rules, request)  # For the coach. New rules are charged to this visitor.
    scene = felt(table, me, since, totals=preferences.totals)
    context = _news(table, friend) | {
        "scene": scene,
        "moved": since is not None and since != Moment.of(state),
        "preferences": preferences,
        "pace": _pace(preferences.pace, scene) if state.in_company else preferences.pace,
        "rules": state.rules,
        "least_bet": LEAST_BET,
        "cards_left": state.shoe.left_beside(len(state.in_play.cards) if state.in_play else 0),
        "shuffled": not (state.shoe.dealt or state.in_play),
        "fingerprint": state.shoe.fingerprint,
        "in_lobby": not (state.number or state.closed or table.alone),
        "ending": ending(table, me) if state.finished else None,
    }
    if context["in_lobby"] or friend is None:
        context["invitation"] = invitation(request, table)
    return context | _own(request, table, friend, preferences, error) if friend else context


def _own(
    request: Request, table: Table, friend: Friend, preferences: Preferences, error: str
) -> Context:
    state, me = table.state, friend.key
    seat, box = state.seat(me), state.box_of(me)
    ended = state.round if state.round and state.round.finished and box is not None else None
    options = controls.controls(state, me)
    playing = bool(seat) and not state.over
    aids = Aids(
        sound=preferences.sound,
        hint=playing and table.hints,
        can_hint=bool(options.buttons),
        react=bool(seat) and not (state.closed or table.alone),
    )
    return {
        "error": error,
        "aids": aids,
        "revision": actions.revision(state, friend),
        "subject": f"{state.number}.{state.in_play.active if state.in_play else ''}",
        "options": options,
        "remark": error or controls.remark(state, me, preferences),
        "balance": written(state.in_hand(seat, me)) if seat else "",
        "was": written(ended.seen_by(me).spare) if ended else "",
        "way_out": _way_out(table, seat) if seat and playing else "",
        "hosts": state.host == me and not (state.number or state.closed),
        "last_shoe": state.retired and fair_address(state.rules, state.retired),
        "friends_link": origin(request) + address("friends:index") if state.finished else "",
    }


def _way_out(table: Table, seat: Seat) -> str:
    if table.alone:
        return "give up"
    if seat.away or table.state.is_out(seat):
        return ""
    return "step away" if table.state.seats_closed else "leave"


def _pace(wanted: Pace, scene: Scene) -> Pace:
    """The clock runs while the cards land, so they must not take more than a few seconds."""
    if wanted in (Pace.INSTANT, Pace.QUICK):
        return wanted
    return Pace.QUICK if scene.motion_steps > LONGEST_STEADY else Pace.STEADY
