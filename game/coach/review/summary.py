"""The top of a review: the result and its parts, and graphs of the balance and the bets."""

from collections import defaultdict
from dataclasses import dataclass
from math import floor
from statistics import fmean
from typing import NamedTuple

from game.advice import figures
from game.coach.graded_rounds import Totals
from game.coach.review import luck
from game.coach.review.stretch import Stretch
from game.display.graph import Graph, Point, Series, graph
from game.display.vocabulary import Vocabulary
from game.display.words import counted, signed
from game.engine.amounts import Amount, from_halves, written
from game.engine.cards import hi_lo
from game.engine.counting import true_count
from game.engine.rules import from_query

MOST_POINTS = 100

LATEST_ROUNDS = 2000
WIDEST = 6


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
    mistakes: int
    twists: str
    parts: tuple[Part, ...]
    graph: Graph


def summary(stretch: Stretch) -> Summary:
    totals, words = stretch.totals, stretch.words
    return Summary(
        headline=luck.chief_cause(totals),
        outcome=_outcome(totals, words),
        net=signed(_amount(totals.net)),
        result=signed(totals.net / 100, 2),
        accuracy=figures.accuracy(totals.right, totals.unaided) if totals.unaided else "",
        accuracy_note=_accuracy_note(totals),
        mistakes=totals.mistakes,
        twists=_twists(totals),
        parts=_parts(totals, words),
        graph=_balances(stretch),
    )


def bets_by_count(stretch: Stretch) -> Graph | None:
    """Over the shoes in which the player was counting. None without two counts to compare."""
    first, last = stretch.numbers
    played = stretch.game.rounds.filter(number__range=(max(first, last - LATEST_ROUNDS), last))
    counted = stretch.game.rounds.filter(shoe__in=played.exclude(counted=0).values("shoe"))
    running, bets = defaultdict[str, int](int), defaultdict(list)
    rows = counted.order_by("number").values_list(
        "number", "shoe", "place", "rules", "bet", "cards"
    )
    for number, shoe, place, rules, bet, cards in rows:
        count = floor(true_count(running[shoe], from_query(rules).shoe_size - place))
        if first <= number <= last:
            bets[max(min(count, WIDEST), -WIDEST)].append(float(bet))
        running[shoe] += hi_lo(cards.split(","))
    if len(bets) < 2:
        return None
    line = Series("Average bet", [(count, fmean(bets[count])) for count in sorted(bets)])
    return graph(
        "Your bets against the count", [line], x_label="True count before the deal, rounded down"
    )


def _amount(hundredths: int) -> Amount:
    return from_halves(hundredths // 50)


def _outcome(totals: Totals, words: Vocabulary) -> str:
    amount = written(_amount(abs(totals.net)))
    rounds = counted(totals.rounds, "{} round", "{} rounds")
    if totals.net > 0:
        return f"You won {amount} {words.unit} over {rounds}."
    if totals.net < 0:
        return f"You lost {amount} {words.unit} over {rounds}."
    return f"You ended where you began over {rounds}."


def _accuracy_note(totals: Totals) -> str:
    if not (totals.unaided or totals.hinted):
        return "The cards left you no move to make."
    moves = counted(totals.unaided or totals.hinted, "{} move", "{} moves")
    if not totals.unaided:
        return f"{moves} had a hint showing, which accuracy leaves out."
    said = [f"You got {totals.right:,} of {moves} right."]
    if totals.hinted:
        said.append(f"{totals.hinted:,} more had a hint showing, which accuracy leaves out.")
    if despite_hints := totals.mistakes - (totals.unaided - totals.right):
        said.append(f"The mistakes include {despite_hints:,} made with a hint showing.")
    return " ".join(said)


def _twists(totals: Totals) -> str:
    good = counted(totals.good_but_lost, "{} good move that lost", "{} good moves that lost")
    bad = counted(totals.bad_but_won, "{} bad move that won", "{} bad moves that won")
    if totals.good_but_lost and totals.bad_but_won:
        return f"You made {good}, and {bad}."
    if totals.good_but_lost:
        return f"You made {good}."
    return f"You made {bad}." if totals.bad_but_won else ""


def _parts(totals: Totals, words: Vocabulary) -> tuple[Part, ...]:
    amounts = totals.rules, totals.side_cost, totals.cost, totals.luck, totals.given_up
    largest = max(*map(abs, amounts), 1)

    def part(name: str, amount: int, note: str) -> Part:
        length = max(abs(amount) / largest / 2, 0.005) if amount else 0
        start = 0.5 if amount > 0 else 0.5 - length
        figure = signed(amount / 100, 2)
        return Part(name, figure, amount > 0, f"{start:.1%}", f"{length:.1%}", note)

    edge = totals.expected / totals.bets
    staked = words.all_staked.format(bets=written(_amount(totals.bets)))
    rules = f"With best play, these rules take {-edge:.2%} of {staked}."
    if edge > 0:
        rules = f"With best play, these rules give you {edge:.2%} of {staked}."
    play = "You made no mistake."
    if totals.mistakes:
        mistakes = counted(totals.mistakes, "{} mistake", "{} mistakes")
        play = f"What {mistakes} would cost on average, win or lose."
    parts = [
        part("The rules", totals.rules, rules),
        part("Your mistakes", -totals.cost, play),
        part("Luck", totals.luck, luck.how_unusual(totals)),
    ]
    if totals.side_bets:
        parts.insert(1, part("Side bets", -totals.side_cost, _side_bets_note(totals)))
    if totals.given_up:
        parts.append(part("Given up", -totals.given_up, "The stake of the round that you left."))
    return tuple(parts)


def _side_bets_note(totals: Totals) -> str:
    staked, share = written(_amount(totals.side_bets)), -totals.side_expected / totals.side_bets
    return (
        f"On average they take {share:.2%} of the {staked} chips that you put on them. "
        f"This time they came to {signed(_amount(totals.side_net))}, and the difference is luck."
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
        with_best_play.append((number, height - (totals.net - totals.rules) / 100))
    lines = [Series("Actual", actual), Series("Expected with best play", with_best_play, True)]
    if stretch.totals.cost or stretch.totals.side_bets:
        lines.append(Series("Expected for your play", as_played, True))
    return graph(f"Your {stretch.words.unit}, round by round", lines, x_label="Round")
