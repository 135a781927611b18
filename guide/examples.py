"""The hands that can be played inside a chapter: {% example "NAME" %}."""

from dataclasses import dataclass

from game.engine.errors import GameError, quoted
from game.engine.moves import Move
from game.engine.round import Round, steps
from game.engine.rules import Rules
from guide import required_rules
from guide.stacked_decks import BALANCE, BET, deck


@dataclass(frozen=True, slots=True)
class Example:
    title: str
    cards: str
    need: required_rules.Need = required_rules.NOTHING

    def play(self, rules: Rules, moves: tuple[Move, ...]) -> list[Round]:
        """The round as dealt and after each move, under the nearest rules that allow it."""
        return list(steps(self.need.met(rules), BET, BALANCE, deck(self.cards), moves))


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
}


def example_called(name: str) -> Example:
    if name not in EXAMPLES:
        raise GameError(f"There is no example called {quoted(name)}.")
    return EXAMPLES[name]
