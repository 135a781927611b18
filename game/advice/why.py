"""“Why?”: a decision's numbers as bars and words, for advice/_why.html."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.http import HttpRequest

from game.advice.figures import percent, signed
from game.advice.prospects import Prospects, prospects
from game.advice.reasons import hand_name, places, reason
from game.engine.amounts import Amount, written
from game.engine.cards import Card
from game.engine.errors import CardError
from game.engine.games import Kind
from game.engine.moves import Decision, Move, dealer_peeks
from game.felt import words
from game.solver import Solution, best_move
from game.solver.ranking import NOISE


class Bar(NamedTuple):
    """`start` and `length` are percentages of the chart's width."""

    move: Move
    name: str
    figure: str
    gains: bool
    start: str
    length: str


class Finish(NamedTuple):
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
    kind: Kind,
    seen: Sequence[Card] | None = None,
    request: HttpRequest | None = None,
) -> Why:
    """`seen` leaves out the hand, the up card and the other half of a split pair."""
    try:
        odds = prospects(solution, decision, seen or (), request)
    except CardError:
        if not seen:
            raise
        why = explain(solution, decision, bet=bet, kind=kind)
        note = "Too few cards are left to count on, so these figures assume a fresh shoe."
        return replace(why, notes=(note, *why.notes))
    return put_in_words(solution, odds, bet, kind)


def put_in_words(solution: Solution, odds: Prospects, bet: Amount, kind: Kind) -> Why:
    insuring = odds.decision.is_insurance
    risk = odds.dealer["blackjack"] if insuring else odds.bust
    zero, bars = _bars(odds, bet, kind)
    subject = "result of insurance alone" if Move.INSURE in odds.values else "result"
    stake = (
        f"a bet of {written(bet)} chips" if kind is Kind.CHIPS else f"{written(bet)} points in play"
    )
    return Why(
        best=odds.best,
        name=words.move_name(odds.best, kind),
        reason=reason(odds, bet, kind),
        notes=_notes(solution, odds, kind),
        values=odds.values,
        caption=f"Average {subject}, with {stake}",
        bars=bars,
        zero=zero,
        risk_name="Chance of a dealer blackjack" if insuring else "Chance that a hit busts you",
        risk="" if risk is None else percent(risk, int(insuring)),
        risk_length=f"{risk or 0:.1%}",
        finishes=() if insuring else _finishes(odds),
        basis=_basis(odds),
    )


def _bars(odds: Prospects, bet: Amount, kind: Kind) -> tuple[str, tuple[Bar, ...]]:
    low, high = min(0, *odds.values.values()), max(0, *odds.values.values())
    width, digits = (high - low) or 1, places(odds, bet)
    return f"{abs(low) / width:.1%}", tuple(
        Bar(
            move,
            words.move_name(move, kind),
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
        Finish(finish.capitalize(), percent(chance), f"{abs(chance) / tallest:.0%}")
        for finish, chance in odds.dealer.items()
        if chance or finish != "blackjack"
    )


def _notes(solution: Solution, odds: Prospects, kind: Kind) -> tuple[str, ...]:
    """Where the best move is not the one that a fresh shoe, or the chart, would give."""
    decision = odds.decision

    def beaten(move: Move) -> bool:
        return odds.values[odds.best] - odds.values[move] > NOISE

    if beaten(fresh := best_move(solution.values(decision))):
        name = words.move_name(fresh, kind)
        return (f"The cards seen change the move: from a fresh shoe it would be {name}.",)
    if (charted := solution.chart_move(decision)) and beaten(charted):
        return (
            f"The chart says {words.move_name(charted)} for {hand_name(decision)} against "
            f"{words.a_card(decision.up)}, but it goes by the average hand. "
            f"Your exact cards overrule it: with these, {words.doing(odds.best)} is better.",
        )
    return ()


def _basis(odds: Prospects) -> str:
    count = len(odds.seen)
    said = "Worked out for these cards and a fresh shoe"
    if count:
        said = f"Worked out with {count} seen card{'s' * (count > 1)} gone from the shoe"
    if odds.decision.is_insurance:
        return f"{said}."
    peeked = dealer_peeks(odds.rules, odds.decision.up)
    return f"{said}, with best play afterwards.{' The dealer has peeked: no blackjack.' * peeked}"
