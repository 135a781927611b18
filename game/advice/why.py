"""“Why?”: a decision's numbers as bars and words, for advice/_why.html."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.http import HttpRequest

from game.advice.naming import hand_name
from game.advice.prospects import Prospects, by_the_chart, prospects
from game.advice.reasons import chart_and_count, places, reason
from game.display.vocabulary import Vocabulary
from game.display.words import a_card, counted, percent, signed
from game.engine.amounts import Amount, written
from game.engine.cards import Card
from game.engine.errors import CardError
from game.engine.moves import Decision, Move, dealer_peeks
from game.solver import Solution, best_move
from game.solver.ranking import NOISE

FINISH_NAMES = {"blackjack": "Blackjack", "bust": "Bust", "22": "22, push"}


class Bar(NamedTuple):
    """`start` and `length` are percentages of the chart's width."""

    move: Move
    name: str
    figure: str
    gains: bool
    start: str
    length: str


class Finish(NamedTuple):
    key: str
    name: str
    chance: str
    height: str


@dataclass(frozen=True, slots=True)
class Why:
    """`values` are per opening bet, best first. `zero` is where the bars start from."""

    best: Move
    name: str
    reason: str
    notes: tuple[str, ...]
    values: dict[Move, float]
    caption: str
    bars: tuple[Bar, ...]
    zero: str
    risk_name: str
    risk: str
    risk_length: str
    finishes: tuple[Finish, ...]
    basis: str


def explain(
    solution: Solution,
    decision: Decision,
    *,
    bet: Amount,
    words: Vocabulary,
    seen: Sequence[Card] | None = None,
    request: HttpRequest | None = None,
    played: Move | None = None,
) -> Why:
    """`seen`, for a counter, leaves out the hand, the up card and the other half of a split pair.

    The best move is held against the one `played`.
    """
    try:
        odds = prospects(solution, decision, seen or (), request)
    except CardError:
        if not seen:
            raise
        why = explain(solution, decision, bet=bet, words=words, played=played)
        note = "Too few cards are left to count on, so these figures assume a fresh shoe."
        return replace(why, notes=(note, *why.notes))
    why = put_in_words(solution, replace(odds, played=played), bet, words)
    if seen and (charted := by_the_chart(solution, decision)) is not odds.best:
        return replace(why, notes=(chart_and_count(charted, odds.best, words),))
    return why


def put_in_words(solution: Solution, odds: Prospects, bet: Amount, words: Vocabulary) -> Why:
    insuring = odds.decision.is_insurance
    risk = odds.dealer["blackjack"] if insuring else odds.bust
    zero, bars = _bars(odds, bet, words)
    stake = words.stake.format(bet=written(bet))
    caption = f"Average result, with {stake}"
    if odds.decision.doubled:
        caption = f"Average result, with {words.stake.format(bet=written(2 * bet))}"
    elif odds.decision.free:
        caption = f"Average result, with a free stake of {written(bet)} {words.unit}"
    elif Move.INSURE in odds.values:
        caption = f"Average result of insurance alone, with {stake}"
    return Why(
        best=odds.best,
        name=words.move_name(odds.best),
        reason=reason(odds, bet, words),
        notes=_notes(solution, odds, words),
        values=odds.values,
        caption=caption,
        bars=bars,
        zero=zero,
        risk_name="Chance of a dealer blackjack" if insuring else "Chance that a hit busts you",
        risk="" if risk is None else percent(risk, int(insuring)),
        risk_length=f"{risk or 0:.1%}",
        finishes=() if insuring else _finishes(odds),
        basis=_basis(odds),
    )


def _bars(odds: Prospects, bet: Amount, words: Vocabulary) -> tuple[str, tuple[Bar, ...]]:
    low, high = min(0, *odds.values.values()), max(0, *odds.values.values())
    width, digits = (high - low) or 1, places(odds, bet)
    return f"{abs(low) / width:.1%}", tuple(
        Bar(
            move,
            words.move_name(move),
            signed(value * bet, digits),
            value > 0,
            f"{(min(value, 0) - low) / width:.1%}",
            f"{abs(value) / width:.1%}",
        )
        for move, value in odds.values.items()
    )


def _finishes(odds: Prospects) -> tuple[Finish, ...]:
    tallest = max(odds.dealer.values())
    return tuple(
        Finish(key, FINISH_NAMES.get(key, key), percent(chance), f"{abs(chance) / tallest:.0%}")
        for key, chance in odds.dealer.items()
        if chance or key != "blackjack"
    )


def _notes(solution: Solution, odds: Prospects, words: Vocabulary) -> tuple[str, ...]:
    """Where the best move is not the one that a fresh shoe, or the chart, would give."""
    decision = odds.decision

    def beaten(move: Move) -> bool:
        return odds.values[odds.best] - odds.values[move] > NOISE

    if beaten(fresh := best_move(solution.values(decision))):
        name = words.move_name(fresh)
        return (f"The cards seen change the move: from a fresh shoe it would be {name}.",)
    if (charted := solution.chart_move(decision)) and beaten(charted):
        return (
            f"The chart says {words.move_name(charted)} for {hand_name(decision)} against "
            f"{a_card(decision.up)}, but it goes by the average hand. "
            f"Your exact cards overrule it: with these, {words.doing(odds.best)} is better.",
        )
    return ()


def _basis(odds: Prospects) -> str:
    shoe = "for these cards and a fresh shoe"
    if n := len(odds.seen):
        shoe = counted(
            n, "with {} seen card gone from the shoe", "with {} seen cards gone from the shoe"
        )
    if odds.decision.is_insurance:
        return f"Worked out {shoe}."
    if dealer_peeks(odds.rules, odds.decision.up):
        return f"Worked out {shoe}, with best play afterwards. The dealer has peeked: no blackjack."
    return f"Worked out {shoe}, with best play afterwards."
