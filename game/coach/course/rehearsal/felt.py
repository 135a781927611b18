"""A rehearsal's present step, as the player sees it."""

from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from game.advice.figures import edge_words
from game.coach.course.rehearsal import dealing
from game.coach.course.rehearsal.customs import Choice
from game.coach.course.rehearsal.signs import Sign, cheapest, evening_at
from game.coach.course.rehearsal.visit import COLOUR_UP, ROUNDS, TABLE, Visit
from game.coach.verdict import Verdict, moves_made
from game.display.boxes import ShownBox
from game.display.buttons import move_buttons
from game.display.hands import pieces
from game.display.scene import Scene, empty_scene, scene
from game.display.signals import SIGNALS
from game.display.vocabulary import CHIPS
from game.engine.amounts import BET_STEP, written
from game.engine.moves import Move
from game.engine.replay import replay
from game.engine.round import Round
from game.solver.side_bets import PERFECT_PAIRS

# The round that is going on as the player walks up.
_UNDER_WAY = ("TS", "7D", "9H", "4C", "8S", "3H", "JD", "9C", "5S", "KD")

_EVERY_CHIP = 30
_ONE_CARD = "Split aces get one card each."
_URGED = {
    Move.STAND: "“Stand! Never risk a bust. Thirty years I’ve played this game.”",
    Move.HIT: "“Hit it! You’ll never win with that. Trust me.”",
    Move.SPLIT: "“Split them! Against that card it’s two winners. Everyone knows that.”",
}


class Priced(NamedTuple):
    sign: Sign
    hourly: str
    chosen: bool
    cheapest: bool


def shown(visit: Visit, before: Round | None, made: Move | None, *, moving: bool) -> dict[str, Any]:
    """If it is `moving`, so are the cards that have come since `before`."""
    step, state = visit.row.step, visit.round
    page: dict[str, Any] = {
        "progress": _progress(visit),
        "onward": visit.settled and _onward(visit),
    }
    if step == TABLE:
        return page | _tables(visit)
    felt = _scene(visit, before, moving)
    page |= {
        "sign": visit.sign,
        "deals": visit.deals_next,
        "balance": _balance(visit),
        "was": written(state.spare) if state and state.finished and felt.motion_steps else "",
        "number": f"{step}.{state.active if state else 0}",
    }
    if state and step in ROUNDS:
        return page | _round(visit, state, felt, made)
    return page | _question(visit, felt)


def blanks(visit: Visit) -> dict[str, object]:
    return {
        "cash": written(visit.sign.cash),
        "chips": written(visit.chips),
        "first": dealing.FIRST,
        "side_bet": BET_STEP,
        "prize": max(PERFECT_PAIRS.pays.values()),
        "side_edge": edge_words(float(PERFECT_PAIRS.expectation(visit.sign.rules.decks))).percent,
        "edge": edge_words(visit.solution.expectation).percent,
    }


def priced(visit: Visit) -> list[Priced]:
    best = cheapest(visit.signs, visit.solutions)
    return [
        Priced(sign, evening_at(solution, sign.minimum).hourly, n == visit.row.table, n == best)
        for n, (sign, solution) in enumerate(zip(visit.signs, visit.solutions, strict=True))
    ]


def on_the_advice(states: list[Round], advice: Move) -> Verdict:
    """For a round in which the player has made their move."""
    position, move = moves_made(states)[0]
    ignored = position.grade(move).right
    headline = "You were right to ignore {}" if ignored else "{}’s advice was bad"
    said = position.judge(advice, CHIPS)
    return Verdict(ignored, headline.format(dealing.ADVISER), said.text)


def _tables(visit: Visit) -> dict[str, Any]:
    tables = priced(visit)
    chosen = next((each for each in tables if each.chosen), None)
    said = "Three tables have a seat free. Tap the one that will cost you least."
    if chosen:
        said = f"{_why_it_costs(chosen, tables)} These are average losses, at the minimum bet."
    elif not visit.row.test:
        said += " On a bet of 10, a blackjack wins 15 at “3 to 2”, and 12 at “6 to 5”."
    prices = [
        f"Bets from {each.sign.minimum}: loses {each.hourly} an hour." for each in tables if chosen
    ]
    return {"tables": tables, "chosen": chosen, "said": said, "spoken": " ".join([said, *prices])}


def _why_it_costs(chosen: Priced, tables: list[Priced]) -> str:
    best = next(each for each in tables if each.cheapest).sign
    if chosen.cheapest:
        return "Yes, that is the cheapest."
    if chosen.sign.rules.payout < best.rules.payout:
        return "A blackjack pays less here, so it costs more. You may tap another."
    if chosen.sign.minimum > best.minimum:
        return "The minimum is higher here, so it costs more. You may tap another."
    return "The rules are worse here, so it costs more. You may tap another."


def _round(visit: Visit, state: Round, felt: Scene, made: Move | None) -> dict[str, Any]:
    advice, signal = visit.advice(-1), SIGNALS.get(made) if made else None
    first_move = not (state.finished or state.own_moves)
    verdict = on_the_advice(visit.played[-1], advice) if advice and state.finished else None
    urged = f"{dealing.ADVISER} leans over: {_URGED[advice]}" if advice and first_move else ""
    if not state.rules.hit_split_aces and any(hand.is_split_ace for hand in state.own_hands):
        felt = replace(
            felt, message=f"{_ONE_CARD} {felt.message}", spoken=f"{_ONE_CARD} {felt.spoken}"
        )
    spoken = (signal and signal.made, felt.spoken, urged, verdict and str(verdict))
    teaches = first_move and visit.row.step in ROUNDS[:2]
    return {
        "scene": replace(felt, message="") if teaches else felt,
        "buttons": () if state.finished else move_buttons(state, CHIPS),
        "signal": signal,
        "teaches": teaches,
        "said": urged,
        "verdict": verdict,
        "spoken": " ".join(filter(None, spoken)),
    }


def _question(visit: Visit, felt: Scene) -> dict[str, Any]:
    assert visit.custom is not None
    fill, tried = blanks(visit), visit.tried
    choices = Random(f"{visit.row.pk} {visit.row.step}").sample(
        visit.custom.choices, len(visit.custom.choices)
    )
    said = (tried[-1].reply if tried else visit.custom.question).format(**fill)
    if tried and not visit.settled:
        said += " Choose again."

    def worded(choice: Choice) -> tuple[Choice, bool]:
        return choice._replace(label=choice.label.format(**fill)), choice in tried

    leaving = visit.row.step == COLOUR_UP and visit.settled
    return {
        "scene": replace(felt, message="", close_up=None),
        "choices": [] if visit.settled else list(map(worded, choices)),
        "said": said,
        "coloured_up": pieces(int(visit.chips), CHIPS, _EVERY_CHIP) if leaving else (),
        "spoken": f"{felt.spoken} {said}" if felt.motion_steps else said,
    }


def _scene(visit: Visit, before: Round | None, moving: bool) -> Scene:
    sign, state = visit.sign, visit.round
    if state:
        since = before if moving and before and not before.finished else None
        return scene(state, CHIPS, since=since, dealt=moving and not since, totals=False)
    others = dealing.neighbours(sign.minimum)
    felt = empty_scene(sign.rules, CHIPS, "")
    boxes = [ShownBox(box.name, own=False, computer=True) for box in others]
    if arriving := visit.row.step == "sit":
        felt = scene(replay(sign.rules, others, 0, _UNDER_WAY, ()), CHIPS, totals=False)
        boxes = list(felt.boxes)
    seat = ShownBox("Free" if arriving and not visit.settled else "You", own=True, computer=False)
    boxes.insert(dealing.OWN_BOX, seat)
    return replace(felt, boxes=tuple(boxes))


def _balance(visit: Visit) -> str:
    """Blank until the cash has become chips."""
    step, state = visit.row.step, visit.round
    if step == "sit" or (step == "cash" and not visit.settled):
        return ""
    return written(state.spare if state and not state.finished else visit.chips)


def _progress(visit: Visit) -> str:
    if visit.row.test:
        return f"Question {visit.script.index(visit.row.step) + 1} of {len(visit.script)}"
    if visit.round:
        return f"Round {len(visit.played)} of {len(ROUNDS)}"
    named = {TABLE: "Choose a table", COLOUR_UP: "Leaving"}
    return named.get(visit.row.step, "Between rounds" if visit.played else "Buy in")


def _onward(visit: Visit) -> str:
    if visit.row.step == TABLE:
        dearer = visit.row.table != cheapest(visit.signs, visit.solutions)
        return "Sit here anyway" if dearer else "Sit here"
    if visit.deals_next:
        return f"Bet {visit.sign.minimum}"
    if visit.next_step == COLOUR_UP:
        return "That’s enough for today"
    return "Go on" if visit.next_step else "Leave, and see how it went"
