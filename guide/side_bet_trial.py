"""Deal after deal with both side bets made. It is all in the address: ?deals=30&seed=5f1c."""

from random import Random
from secrets import token_hex
from typing import NamedTuple

from game.display.scene import Face
from game.display.words import signed
from game.engine.cards import DECK, name
from game.solver.side_bets import PERFECT_PAIRS, TWENTY_ONE_PLUS_THREE
from guide import trials
from guide.stacked_decks import BET

MOST_DEALS = 2_000

_BETS = {"Perfect Pairs": PERFECT_PAIRS, "21+3": TWENTY_ONE_PLUS_THREE}


class Tally(NamedTuple):
    """`made` is what the last deal made. `average` is what so many deals come to on average."""

    name: str
    made: str
    wins: int
    net: int
    average: float


class Trial(NamedTuple):
    """`faces` is the last deal: the player's two cards, then the up card."""

    deals: int
    seed: str
    faces: list[Face]
    tallies: list[Tally]

    @property
    def steps(self) -> dict[int, int | None]:
        return trials.steps(self.deals, MOST_DEALS)

    @property
    def spoken(self) -> str:
        cards = ", ".join(name(face.card) for face in self.faces if face.card)
        told = (f"{each.name}: {each.made}, {signed(each.net)} so far." for each in self.tallies)
        return " ".join([f"Deal {self.deals}: {cards}.", *told]) if cards else "Nothing is dealt."


def trial(decks: int, deals: int = 0, seed: str = "") -> Trial:
    """Each deal is from a fresh shoe. A trial with no `seed` gets its own at the first deal."""
    seed = (seed or token_hex(4)) if deals else ""
    shoe, random = DECK * decks, Random(seed)
    dealt = [random.sample(shoe, 3) for _ in range(deals)]
    tallies = []
    for title, bet in _BETS.items():
        results = [bet.result(cards) for cards in dealt]
        made = (bet.made(dealt[-1]) or "No win") if dealt else ""
        wins, average = sum(each > 0 for each in results), BET * deals * bet.expectation(decks)
        tallies.append(Tally(title, made, wins, BET * sum(results), float(average)))
    faces = [Face(card) for card in dealt[-1]] if dealt else [Face(None)] * 3
    return Trial(deals, seed, faces, tallies)


def read_trial(decks: int, deals: str, seed: str) -> Trial:
    return trial(decks, trials.read_count(deals, "deals", MOST_DEALS), trials.read_seed(seed))
