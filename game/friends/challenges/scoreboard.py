"""What one visitor may see of the others: the standings, and the rounds already earned."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from game.advice.figures import hundredths
from game.advice.naming import spot_name
from game.display.hands import ShownHand
from game.display.scene import scene
from game.display.vocabulary import POINTS
from game.display.words import a_card, signed
from game.engine.cards import Card
from game.engine.moves import decision_for
from game.engine.round import Round
from game.friends.challenges import rounds
from game.friends.challenges.models import Attempt, Challenge
from game.friends.challenges.rounds import Played, other_mistake, played_by


class Standing(NamedTuple):
    """`points` is blank where it would tell of a round that the visitor has yet to play."""

    place: int
    attempt: Attempt
    rounds: dict[int, Played]
    score: int
    cost: str
    points: str
    is_me: bool

    @property
    def played(self) -> int:
        return len(self.rounds)


class Line(NamedTuple):
    """One way of playing a round, and everyone who took it."""

    names: list[str]
    moves: str
    hands: tuple[ShownHand, ...]
    right: bool | None
    other_mistake: str
    is_mine: bool


class SideBySide(NamedTuple):
    dealer: ShownHand | None
    lines: list[Line]


class Miss(NamedTuple):
    number: int
    facing: str
    cards: tuple[Card, ...]
    up: tuple[Card]
    missed: int
    players: int


def earned(challenge: Challenge, attempt: Attempt | None) -> Collection[int]:
    """The rounds that can hold no surprise for this visitor any more."""
    if challenge.together:
        return range(1, challenge.round + (challenge.revealed or challenge.closed))
    if attempt and challenge.closed:
        return range(1, challenge.length + 1)
    return range(1, attempt.finished + 1 if attempt else 1)


def standings(
    challenge: Challenge, players: Sequence[Attempt], me: Attempt | None
) -> list[Standing]:
    """By right rounds, then by the smaller cost of mistakes. Equals share a place."""
    known, rows = earned(challenge, me), []
    for attempt in players:
        counted = {
            number: each
            for number, each in played_by(attempt).items()
            if each.finished and (number in known or not challenge.together)
        }
        rank = (
            -sum(each.right for each in counted.values()),
            sum(each.cost for each in counted.values()),
        )
        rows.append((rank, attempt, counted))
    rows.sort(key=lambda row: (row[0], -len(row[2])))
    ranks = [rank for rank, _, _ in rows]
    return [
        Standing(
            ranks.index(rank) + 1,
            attempt,
            counted,
            -rank[0],
            hundredths(rank[1]),
            signed(sum(each.net for each in counted.values()))
            if set(counted) <= set(known)
            else "",
            attempt == me,
        )
        for rank, attempt, counted in rows
    ]


def side_by_side(
    challenge: Challenge,
    number: int,
    players: Sequence[Attempt],
    me: Attempt | None,
) -> SideBySide:
    """Right ways first, and then the commonest."""
    alike = defaultdict(list)
    for attempt in players:
        played = Played(*attempt.rounds.get(str(number), ()))
        if played.finished or (played.moves and challenge.together):
            alike[played].append(attempt)
    ways = {played: rounds.states(challenge, number, played.move_list) for played in alike}
    ends = {played: states[-1] for played, states in ways.items()}
    lines = [
        Line(
            [attempt.name for attempt in alike[played]],
            ", ".join(map(POINTS.verb, end.moves)).capitalize(),
            scene(end).hands,
            played.judged,
            other_mistake(ways[played]) if played.cost else "",
            me in alike[played],
        )
        for played, end in ends.items()
    ]
    lines.sort(key=lambda line: (not line.right, -len(line.names)))
    shown = ends.values() or rounds.states(challenge, number)
    fullest = max(shown, key=lambda state: len(state.dealer_shown))
    return SideBySide(scene(fullest).dealer, lines)


def most_missed(challenge: Challenge, board: Sequence[Standing], me: Attempt | None) -> list[Miss]:
    played = Counter(number for row in board for number in row.rounds)
    missed = Counter(n for row in board for n, each in row.rounds.items() if not each.right)
    known = earned(challenge, me)
    dealt = {number: rounds.states(challenge, number)[0] for number in missed if number in known}
    return [
        Miss(number, opening(state), state.hand.cards, (state.up,), missed[number], played[number])
        for number, state in sorted(dealt.items(), key=lambda item: (-missed[item[0]], item[0]))
    ]


def opening(dealt: Round) -> str:
    if dealt.hand.is_blackjack:
        return f"A blackjack against {a_card(dealt.up)}"
    return spot_name(decision_for(dealt.rules, dealt.hand.cards, dealt.up))
