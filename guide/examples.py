"""Hands that the reader plays through their address, with the coach's verdict on every move."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.http import HttpRequest

from game.advice.naming import hand_name
from game.coach.grading import Basis
from game.coach.verdict import Verdict, moves_made
from game.display.buttons import Button, move_buttons
from game.display.scene import Scene, scene
from game.display.vocabulary import Vocabulary
from game.engine.errors import GameError, quoted
from game.engine.moves import Move
from game.engine.replay import steps
from game.engine.round import Round
from game.engine.rules import RELATIVES, Rules
from game.engine.variant import BLACKJACK, Variant
from guide import required_rules
from guide.stacked_decks import BALANCE, BET, deck

NOT_YET = "This hand does not need that move."

_SPANISH, _FREE_BET = RELATIVES["spanish"].variant, RELATIVES["free-bet"].variant


@dataclass(frozen=True, slots=True)
class Example:
    title: str
    cards: str
    need: required_rules.Need = required_rules.NOTHING
    game: Variant = BLACKJACK

    def play(self, rules: Rules, moves: tuple[Move, ...]) -> list[Round]:
        """The round as dealt and after each move, under the nearest rules that allow it."""
        nearest = self.need.met(required_rules.rules_for(self.game, rules))
        return list(steps(nearest, BET, BALANCE, deck(self.cards, self.game), moves))


@dataclass(frozen=True, slots=True)
class Play:
    """`verdicts` has the latest first. There are no `buttons` once the round is over."""

    scene: Scene
    buttons: tuple[Button, ...]
    verdicts: tuple[Verdict, ...]
    better: str  # Than the first mistake.

    @property
    def right(self) -> bool:
        return all(verdict.right for verdict in self.verdicts)

    @property
    def summary(self) -> str:
        if not self.verdicts:
            return "No move was needed."
        if self.better and self.scene.tone == "win":
            return f"It worked this time, but {self.better}"
        if self.better:
            return self.better
        if any(verdict.basis is Basis.CHART for verdict in self.verdicts):
            return "Well played: you followed the chart."
        if self.scene.tone == "lose":
            return "Well played. Even the best move often loses."
        return "Well played: nothing was better."

    @property
    def spoken(self) -> str:
        return " ".join([self.scene.spoken, *map(str, self.verdicts[:1])])


EXAMPLES = {
    "first-hit": Example("A low hand", "5H 8S 3C TD 4D 7S KH"),
    "first-stand": Example("A high hand", "KS 7D 9H 4C 6S QH"),
    "soft-to-hard": Example("An ace that changes its mind", "AH 9C 5S QD 9D 5C 8H"),
    "many-aces": Example("More aces", "AS 8D 2H KC AD AC 4H 9S"),
    "double": Example("Eleven against a 6", "6H 6S 5C QD 9D 2C KH", required_rules.DOUBLING),
    "split": Example("A pair of eights", "8S 7H 8D KC QH 3C 9S 6D", required_rules.SPLITTING),
    "split-aces": Example("A pair of aces", "AS 6D AH TC KD 8C 2S 9H", required_rules.SPLITTING),
    "surrender": Example("Sixteen against a king", "TH KS 6C QD 9D", required_rules.SURRENDER),
    "insurance": Example("Twenty against an ace", "KH AS QD 7C 5S", required_rules.INSURANCE),
    "even-money": Example("A blackjack against an ace", "AD AC JS 8H", required_rules.EVEN_MONEY),
    "insured-blackjack": Example(
        "A blackjack, and no even money", "AH AS QC 9D", required_rules.INSURED_BLACKJACK
    ),
    "dealer-17": Example("Watch the dealer’s soft 17", "KD 6C 8S AH 3D 9C"),
    "charlie": Example(
        "Going for a Charlie", "2S TH 3D QC 4H 2C 3S AD 2H 9S", required_rules.CHARLIE
    ),
    "paid-pair": Example("A pair that has already paid", "KH 6S KD 9C 4D 8S 5H"),
    "hunch": Example("Twelve against an 8", "9C 8D 3H KS 7D 5C 2S"),
    "weak-card": Example("Thirteen against a 5", "QS 5H 3D KC 9H 8C"),
    "strong-card": Example("Fourteen against a 9", "TC 9D 4H JS 8H 6C"),
    "ten": Example("Ten against a 9", "6D 9S 4C TH KS 5D"),
    "tens": Example("Two queens against a 6", "QH 6C QS 9D 5H 7C 3S 4D", required_rules.SPLITTING),
    "soft-18": Example("Soft 18 against a 9", "AC 9H 7D KS 2H 8C"),
    "bonus": Example("A 6 and an 8 of spades", "6S 5H 8S KD 7S 4C 9H", game=_SPANISH),
    "late-double": Example("Small cards against a 6", "2H 6C 4D QS 5C 9D 2S KH", game=_SPANISH),
    "rescue": Example("A double that goes wrong", "6H 9S 5D KC 3C 8H", game=_SPANISH),
    "free-double": Example("Ten against a king", "6D KS 4C 8H QH 5S", game=_FREE_BET),
    "free-hand": Example("Two nines against an 8", "9S 8H 9D KC QD 8C 3H 7S", game=_FREE_BET),
    "dealer-22": Example("Twenty against a 6", "KH 6S QC TD 6H 9C", game=_FREE_BET),
}


def example_called(name: str) -> Example:
    if name not in EXAMPLES:
        raise GameError(f"There is no example called {quoted(name)}.")
    return EXAMPLES[name]


def show(
    states: Sequence[Round],
    words: Vocabulary,
    request: HttpRequest | None = None,
    *,
    name: str,
    field: str = "moves",
    earlier: str = "",
    offered: Collection[Move] = tuple(Move),
    dealt: bool = False,
) -> Play:
    """`states` is the round as dealt and after each move. It slides in if just `dealt`.

    A button sends in `field` whatever came `earlier`, the moves so far, and its own.
    """
    last, made = states[-1], moves_made(states, offered)
    verdicts = [
        position.judge(move, words, position.why(words, move, request)).of(position.name)
        for position, move in made
    ]
    better = [
        f"{verdict.why.name} was better with {hand_name(position.decision)}."
        for (position, _), verdict in zip(made, verdicts, strict=True)
        if verdict.why and not verdict.right
    ]
    buttons = []
    for button in () if last.finished else move_buttons(last, words):
        sent = button.sending(field, earlier + ",".join((*last.moves, button.move)), group=name)
        buttons.append(sent if button.move in offered else sent._replace(refusal=NOT_YET))
    before = states[-2] if last.moves else None
    shown = scene(last, words, since=before, dealt=dealt and before is None)
    return Play(shown, tuple(buttons), tuple(reversed(verdicts)), next(iter(better), ""))
