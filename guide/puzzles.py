"""One decision from each of blackjack's relatives, for the reader to make: {% puzzle "NAME" %}."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from game.coach.grading import Basis
from game.coach.verdict import HEADLINES, Verdict
from game.display.motion import Face
from game.display.words import total_name
from game.engine.cards import Card
from game.engine.errors import GameError, quoted
from game.engine.notation import read_cards
from game.solver import relatives
from game.solver.relatives import Relative, hand_values
from guide.stacked_decks import BET

KEEP, SWITCH = "keep", "switch"


class Held(NamedTuple):
    cards: tuple[Card, ...]
    total: str


class Option(NamedTuple):
    """The average result on the usual bet, in this game and if it were settled as blackjack."""

    choice: str
    name: str
    worth: float
    as_blackjack: float


class Answer(NamedTuple):
    chosen: Option
    best: Option
    options: list[Option]

    @property
    def verdict(self) -> Verdict:
        """The coach's judge knows only the games that the engine plays."""
        if self.chosen == self.best:
            return Verdict(True, HEADLINES[Basis.BEST], f"{self.best.name} was right.")
        return Verdict(
            False, HEADLINES[Basis.MISTAKE], f"{self.best.name} beats {self.chosen.name}."
        )


@dataclass(frozen=True, slots=True)
class Puzzle:
    """`shown` is the dealer's face-up cards, and `choices` has each choice with its name."""

    game: Relative
    game_name: str
    title: str
    shown: str
    dealt: tuple[str, ...]
    choices: tuple[tuple[str, str], ...]
    reason: str

    @property
    def dealer(self) -> list[Face]:
        cards = self.shown.split()
        return [Face(card) for card in (*cards, *[None] * (2 - len(cards)))]

    def hands(self, choice: str) -> list[Held]:
        hands = [read_cards(hand) for hand in self.dealt]
        if choice == SWITCH:
            (left, lefts_second), (right, rights_second) = hands
            hands = [(left, rights_second), (right, lefts_second)]
        return [Held(hand, total_name(hand)) for hand in hands]

    def answer(self, choice: str) -> Answer:
        options = _options(self)
        for option in options:
            if option.choice == choice:
                return Answer(option, max(options, key=lambda each: each.worth), options)
        raise GameError(f"The hand called “{self.title}” does not offer {quoted(choice)}.")

    def worth(self, game: Relative, choice: str) -> float:
        hands, shown = [held.cards for held in self.hands(choice)], tuple(self.shown.split())
        if choice not in (KEEP, SWITCH):
            return BET * hand_values(game, hands[0], shown)[choice]
        pairs = (hands, hands[::-1])
        return BET * sum(max(hand_values(game, own, shown, other).values()) for own, other in pairs)


@cache
def _options(puzzle: Puzzle) -> list[Option]:
    games = (puzzle.game, relatives.BLACKJACK)
    return [
        Option(choice, name, *(puzzle.worth(game, choice) for game in games))
        for choice, name in puzzle.choices
    ]


_HIT_OR_STAND = (("hit", "Hit"), ("stand", "Stand"))

PUZZLES = {
    "pontoon": Puzzle(
        relatives.PONTOON,
        "Pontoon",
        "Seventeen in four cards",
        "",
        ("2S 4H 5C 6D",),
        (("hit", "Twist"), ("stand", "Stick")),
        "Most cards bust you, but any that fits makes a five-card trick and wins double. "
        "A 17 that sticks cannot even tie, so it wins only if the dealer busts.",
    ),
    "spanish": Puzzle(
        relatives.SPANISH_21,
        "Spanish 21",
        "Thirteen against a 4",
        "4D",
        ("KS 3H",),
        _HIT_OR_STAND,
        "With fewer tens, a hit busts you less often, and the dealer busts less often too. "
        "Both changes favour taking a card.",
    ),
    "exposure": Puzzle(
        relatives.DOUBLE_EXPOSURE,
        "Double Exposure",
        "Nineteen against nineteen",
        "QC 9D",
        ("KH 9S",),
        _HIT_OR_STAND,
        "The dealer will stand on 19 and win the tie, so standing is a certain loss. "
        "An ace or a 2 is a slim hope, but it is the only one.",
    ),
    "free-bet": Puzzle(
        relatives.FREE_BET,
        "Free Bet",
        "Nine against an 8",
        "8C",
        ("5D 4S",),
        (("hit", "Hit"), ("double", "Free double")),
        "A free double wins two bets and can lose only one. "
        "That is worth far more than the right to draw again.",
    ),
    "switch": Puzzle(
        relatives.SWITCH,
        "Switch",
        "Two bad hands against a 7",
        "7H",
        ("TS 6D", "5C KH"),
        ((KEEP, "Keep"), (SWITCH, "Switch")),
        "Swapping the 6 and the king turns 16 and 15 into 20 and 11, which you would then double. "
        "The figures are for both hands together.",
    ),
}


def puzzle_called(name: str) -> Puzzle:
    if name not in PUZZLES:
        raise GameError(f"There is no puzzle called {quoted(name)}.")
    return PUZZLES[name]
