"""Where a visitor stands in a challenge, and all that its page then shows."""

from dataclasses import replace
from datetime import date, timedelta
from enum import StrEnum
from typing import Any

from django.http import HttpRequest
from django.utils import timezone

from game.advice.naming import facing
from game.advice.solution_cache import solution_for
from game.display.addresses import origin
from game.display.buttons import move_buttons
from game.display.pips import Pips, pips
from game.display.scene import scene
from game.display.vocabulary import POINTS
from game.engine.round import Round
from game.friends.challenges import days, joining, playing, room, rounds, scoreboard
from game.friends.challenges.models import Attempt, Challenge, Hands
from game.friends.challenges.rounds import played_by
from game.friends.invitation import invitation
from game.saves.storage import read_saves

Context = dict[str, Any]


class Stage(StrEnum):
    """Each has a template of its name."""

    DOOR = "door"
    WAITING = "waiting"
    ROUND = "round"
    REVEAL = "reveal"
    RESULT = "result"


def stage_of(challenge: Challenge, attempt: Attempt | None, *, lingering: bool) -> Stage:
    """A player is `lingering` over the verdict on their last round."""
    if attempt is None or attempt.removed:
        return Stage.DOOR
    number, _ = playing.at_round(challenge, attempt)
    if challenge.closed:
        return Stage.RESULT
    if not number:
        return Stage.WAITING
    if challenge.together:
        return Stage.REVEAL if challenge.revealed else Stage.ROUND
    return Stage.RESULT if attempt.finished == challenge.length and not lingering else Stage.ROUND


def shown(
    request: HttpRequest,
    challenge: Challenge,
    attempt: Attempt | None,
    *,
    moved: bool,
    lingering: bool,
) -> Context:
    """If the player has just `moved`, the new cards slide in."""
    stage = stage_of(challenge, attempt, lingering=lingering)
    context = room_of(challenge, attempt) | {
        "stage": f"challenges/_{stage}.html",
        "rules": challenge.rule_set,
        "picked": challenge.hands != Hands.ANY,
    }
    if stage is Stage.ROUND and attempt:
        return context | _round(request, challenge, attempt, moved)
    if stage is Stage.REVEAL:
        context |= laid_out(request, challenge, challenge.round, attempt)
    if challenge.day:
        return context | _daily(request, challenge, challenge.day, attempt)
    players = list(challenge.players)
    return context | {
        "standings": scoreboard.standings(challenge, players, attempt),
        "maker": stage is Stage.DOOR
        and challenge.attempts.filter(player=challenge.maker_id).first(),
        "refusal": joining.refusal(challenge, len(players)),
        "invitation": invitation(request, challenge),
        "hands": _hands(challenge, attempt) if stage is Stage.RESULT or challenge.is_over else [],
        "pips": _pips(challenge, attempt),
    }


def room_of(challenge: Challenge, attempt: Attempt | None) -> Context:
    """What changes as others come and play, in a challenge played together."""
    context = {
        "challenge": challenge,
        "attempt": attempt,
        "is_maker": bool(attempt and challenge.is_made_by(attempt.player_id)),
        "revision": playing.revision(challenge, attempt),
    }
    if not challenge.together:
        return context
    names = room.thinking(challenge) if challenge.round else challenge.players
    return context | {
        "seen": room.seen_of(challenge),
        "leads": room.may_lead(challenge, attempt),
        "names": [] if challenge.revealed else list(names.values_list("name", flat=True)),
    }


def laid_out(
    request: HttpRequest, challenge: Challenge, number: int, me: Attempt | None
) -> Context:
    """Every hand of an earned round against the one dealer. The daily shows no one else's."""
    players = ([me] if me else []) if challenge.day else list(challenge.players)
    (dealt,) = rounds.states(challenge, number)
    solution, mine = solution_for(challenge.rule_set, request), played_by(me).get(number)
    best, missed = rounds.best_play(solution, dealt, mine.move_list if mine else ()), None
    if mine and mine.cost:
        missed = rounds.verdict(rounds.states(challenge, number, mine.move_list))
    told = f"{best.name} was best. {best.reason}" if best else ""
    return {
        "number": number,
        "opening": scoreboard.opening(dealt),
        "laid": scoreboard.side_by_side(challenge, number, players, me),
        "best": best,
        "missed": missed,
        "spoken": f"Round {number} is over. {told}",
    }


def as_json(challenge: Challenge, attempt: Attempt | None) -> Context:
    me = attempt if attempt and not attempt.removed else None
    reply = own_rounds(challenge, me)
    if challenge.day:
        return reply | {"day": challenge.day}
    table = scoreboard.standings(challenge, list(challenge.players), me)
    players = [
        {"name": row.attempt.name, "played": row.played, "score": row.score} for row in table
    ]
    return reply | {"players": players}


def own_rounds(
    challenge: Challenge, me: Attempt | None, shoes: rounds.Shoes | None = None
) -> Context:
    played = played_by(me)
    if me and not me.hosts and challenge.together and challenge.round and not challenge.revealed:
        played.setdefault(challenge.round, rounds.Played())
    return {
        "rules": challenge.rules,
        "length": challenge.length,
        "finished": bool(me and (me.finished == challenge.length or challenge.is_over)),
        "score": sum(each.right for each in played.values()),
        "rounds": [
            _round_as_json(rounds.states(challenge, number, each.move_list, shoes)[-1], each)
            for number, each in played.items()
        ],
    }


def _round_as_json(state: Round, played: rounds.Played) -> Context:
    return {
        "hands": [{"cards": hand.cards} for hand in state.hands],
        "dealer": state.dealer_shown,
        "moves": state.moves,
        "right": played.right if played.finished else None,
    }


def _round(request: HttpRequest, challenge: Challenge, attempt: Attempt, moved: bool) -> Context:
    number, played = playing.at_round(challenge, attempt)
    *earlier, state = states = rounds.states(challenge, number, played.move_list)
    felt = scene(
        state, since=earlier[-1] if moved and earlier else None, dealt=moved and not earlier
    )
    context = {"number": number, "scene": felt, "pips": _pips(challenge, attempt)}
    if attempt.hosts:
        held = f"{facing(state.decision)}."
        return context | {"scene": replace(felt, message=held), "spoken": held}
    if not state.finished:
        return context | {"buttons": move_buttons(state, POINTS), "spoken": felt.spoken}
    if not (judged := rounds.verdict(states)).right:
        judged = judged._replace(remember=rounds.under_own_rules(states, read_saves(request).rules))
    return context | {
        "verdict": judged,
        "here": challenge.round_path(number),
        "spoken": f"{felt.spoken} {judged}",
    }


def _pips(challenge: Challenge, attempt: Attempt | None) -> Pips:
    played = played_by(attempt)
    past = max(len(scoreboard.earned(challenge, attempt)), attempt.finished if attempt else 0)
    results = [played[n].judged if n in played else None for n in range(1, past + 1)]
    done = sum(each.finished for each in played.values())
    spoken = f"{done} of {challenge.length} played, {results.count(True)} right"
    return pips(results, challenge.length)._replace(spoken=spoken)


def _hands(challenge: Challenge, attempt: Attempt | None) -> list[Context]:
    played = played_by(attempt)
    mistakes = {
        number: rounds.other_mistake(rounds.states(challenge, number, each.move_list))
        for number, each in played.items()
        if each.cost
    }
    dealt = {
        number: rounds.states(challenge, number)[0]
        for number in scoreboard.earned(challenge, attempt)
    }
    return [
        {
            "href": challenge.round_path(number),
            "number": number,
            "cards": state.hand.cards,
            "up": [state.up],
            "opening": scoreboard.opening(state),
            "played": played.get(number),
            "right": played.get(number, rounds.Played()).judged,
            "other_mistake": mistakes.get(number),
        }
        for number, state in dealt.items()
    ]


def _daily(
    request: HttpRequest, challenge: Challenge, day: date, attempt: Attempt | None
) -> Context:
    context = {
        "today": days.today(),
        "earlier": day - days.DAY if day > days.FIRST_DAY else None,
        "seconds_left": days.seconds_left(),
    }
    if not (attempt and attempt.marks):
        return context
    field, hands = days.field(challenge), _hands(challenge, attempt)
    for hand, share in zip(hands, field.hands if field else (), strict=False):
        hand["share"] = share
    score = attempt.final_score
    return context | {
        "score": score,
        "pips": _pips(challenge, attempt),
        "hands": hands,
        "field": field,
        "share": days.to_share(day, attempt.marks),
        "link": origin(request) + challenge.path,
        "next_one": days.next_one() + timedelta(seconds=59),  # Part of a minute counts as one.
        "now": timezone.now(),
        "spoken": f"You scored {score} of {challenge.length}.",
    }
