"""The words of each game. The points game has no betting talk."""

from decimal import Decimal
from functools import lru_cache

from game.engine.amounts import Amount, size, written
from game.engine.cards import RANK_NAMES, Card
from game.engine.games import Kind
from game.engine.hand import Hand, total
from game.engine.moves import Move
from game.engine.rules import Rules
from game.engine.settlement import INSURANCE_PAYS

GAME_NAMES = {Kind.POINTS: "Points game", Kind.CHIPS: "Chips game"}

_MOVE_NAMES = {
    Move.STAND: "Stand",
    Move.HIT: "Hit",
    Move.DOUBLE: "Double",
    Move.SPLIT: "Split",
    Move.SURRENDER: "Surrender",
    Move.DECLINE: "Decline",
    Move.INSURE: "Insure",
    Move.EVEN_MONEY: "Even money",
}

_DOING = {
    Move.STAND: "standing",
    Move.HIT: "hitting",
    Move.DOUBLE: "doubling",
    Move.SPLIT: "splitting",
    Move.SURRENDER: "surrendering",
    Move.DECLINE: "declining",
    Move.INSURE: "insuring",
    Move.EVEN_MONEY: "taking even money",
}


def move_name(move: Move, kind: Kind = Kind.CHIPS) -> str:
    return "Sure win" if (move, kind) == (Move.EVEN_MONEY, Kind.POINTS) else _MOVE_NAMES[move]


def doing(move: Move, kind: Kind = Kind.CHIPS) -> str:
    sure_win = (move, kind) == (Move.EVEN_MONEY, Kind.POINTS)
    return "taking the sure win" if sure_win else _DOING[move]


def signed(amount: Amount) -> str:
    return f"{'+' if amount > 0 else '−' if amount else ''}{written(size(amount))}"


def a_card(card: Card) -> str:
    """A card by its rank alone: an ace, a king, an 8."""
    word = RANK_NAMES[card[0]] if card[0] in "AJQK" else card[0].replace("T", "10")
    return f"{'an' if card[0] in 'A8' else 'a'} {word}"


def total_name(cards: tuple[Card, ...], *, from_split: bool = False) -> str:
    count = total(cards)
    if Hand(cards, from_split=from_split).is_blackjack:
        return "Blackjack"
    return f"{'Bust' if count.bust else 'Soft' if count.soft else 'Hard'} {count.points}"


def payout(rules: Rules, kind: Kind) -> str:
    """What a blackjack wins: 1.5× in points, 3 to 2 in chips."""
    if kind is Kind.CHIPS:
        return rules.blackjack.replace(":", " to ")
    return f"{Decimal(rules.payout.numerator) / rules.payout.denominator}×"


@lru_cache(maxsize=256)
def felt_lines(rules: Rules, kind: Kind) -> tuple[str, str, str]:
    """What is printed on the felt, from the largest line to the smallest."""
    chips = kind is Kind.CHIPS
    extras = []
    if rules.insurance:
        odds = f"pays {INSURANCE_PAYS} to 1" if chips else f"wins {INSURANCE_PAYS}×"
        extras.append(f"Insurance {odds}")
    if rules.charlie:
        extras.append(f"{rules.charlie}-Card Charlie wins")
    if not rules.peek:
        extras.append("No peek")
    return (
        f"Blackjack {'pays' if chips else 'wins'} {payout(rules, kind)}",
        f"Dealer {'hits' if rules.soft17 == 'hit' else 'stands on'} soft 17",
        " · ".join(extras) or "No insurance",
    )
