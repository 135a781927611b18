"""The top of a review: the result, its three parts, and the balance against the expected one."""

from dataclasses import dataclass
from typing import NamedTuple

from game.coach import luck
from game.coach.sittings import Stretch
from game.coach.totals import Totals
from game.coach.wording import counted, figure, percent, signed_figure
from game.engine.amounts import Amount, from_halves, written
from game.engine.games import Kind
from game.felt import words
from game.felt.graph import Graph, Point, Series, graph

MOST_POINTS = 100


class Part(NamedTuple):
    """`start` and `length` place its bar, as percentages either side of the middle."""

    name: str
    figure: str
    gains: bool
    start: str
    length: str
    note: str


@dataclass(frozen=True, slots=True)
class Summary:
    headline: str
    outcome: str
    net: str
    result: str
    accuracy: str
    accuracy_note: str
    totals: Totals
    parts: tuple[Part, ...]
    graph: Graph


def summary(stretch: Stretch) -> Summary:
    totals, kind = stretch.totals, stretch.kind
    net, rounds = _amount(totals.net), counted(totals.rounds, "round")
    outcome = f"You {'won' if net > 0 else 'lost'} {written(_amount(abs(totals.net)))} {kind}"
    return Summary(
        headline=luck.chief_cause(totals),
        outcome=f"{outcome if net else 'You ended where you began'} over {rounds}.",
        net=words.signed(net),
        result=signed_figure(totals.net),
        accuracy=percent(totals.right, totals.unaided) if totals.unaided else "",
        accuracy_note=_accuracy_note(totals),
        totals=totals,
        parts=_parts(totals, kind),
        graph=_balances(stretch),
    )


def _amount(hundredths: int) -> Amount:
    return from_halves(hundredths // 50)


def _accuracy_note(totals: Totals) -> str:
    said = []
    if totals.unaided:
        said.append(f"You got {totals.right:,} of {counted(totals.unaided, 'decision')} right.")
    if totals.hinted:
        hinted = f"{totals.hinted:,} more" if totals.unaided else counted(totals.hinted, "decision")
        said.append(f"{hinted} had a hint showing, which accuracy leaves out.")
    return " ".join(said) or "The cards left you no decision to make."


def _parts(totals: Totals, kind: Kind) -> tuple[Part, ...]:
    largest = max(abs(totals.rules), totals.cost, abs(totals.luck), 1)

    def part(name: str, amount: int, note: str) -> Part:
        length = max(abs(amount) / largest / 2, 0.005) if amount else 0
        start = 0.5 if amount > 0 else 0.5 - length
        return Part(name, signed_figure(amount), amount > 0, f"{start:.1%}", f"{length:.1%}", note)

    edge = totals.expected / totals.bets
    staked = f"{'the ' if kind is Kind.CHIPS else ''}{written(_amount(totals.bets))} {kind}"
    rules = (
        f"With best play, these rules {'give you' if edge > 0 else 'take'} {abs(edge):.2%} of "
        f"{staked + ' you bet' if kind is Kind.CHIPS else 'the ' + staked + ' you put in play'}."
    )
    play = "You made no mistake."
    if totals.mistakes:
        play = f"What {counted(totals.mistakes, 'mistake')} would cost on average, win or lose."
    cards = luck.how_unusual(totals)
    if totals.given_up:
        cards += f" That leaves aside {figure(totals.given_up)} lost by giving up the last round."
    return (
        part("The rules", totals.rules, rules),
        part("Your mistakes", -totals.cost, play),
        part("Luck", totals.luck, cards),
    )


def _balances(stretch: Stretch) -> Graph:
    """A reload lifts every line alike."""
    first, last = stretch.numbers
    stride = (last - first) // MOST_POINTS + 1
    rows = stretch.game.graded.filter(number__in=[*range(first, last, stride), last])
    opening = first - 1, stretch.first.balance - _amount(stretch.up_to(stretch.first).net)
    actual: list[Point] = [opening]
    with_best_play: list[Point] = [opening]
    as_played: list[Point] = [opening]
    for number, balance, sums in rows.order_by("number").values_list("number", "balance", "totals"):
        totals, height = Totals(*sums).less(stretch.before), float(balance)
        actual.append((number, height))
        as_played.append((number, height - totals.luck / 100))
        with_best_play.append((number, height - (totals.luck - totals.cost) / 100))
    lines = [Series("Actual", actual), Series("Expected with best play", with_best_play, True)]
    if stretch.totals.cost:
        lines.append(Series("Expected for your play", as_played, True))
    return graph(f"Your {stretch.kind}, round by round", lines, x_label="Round")
