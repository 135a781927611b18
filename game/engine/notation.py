"""Cards, moves and amounts, read as people really type them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from game.engine.amounts import Amount
from game.engine.cards import RANK_NAMES, SUIT_NAMES, SUITS, Card
from game.engine.errors import BetError, CardError, MoveError, quoted
from game.engine.moves import Move

MOST_CARDS = 8 * 52
MOST_MOVES = 100
LARGEST_AMOUNT = 10**15

_SUIT_SIGNS = str.maketrans("♠♤♥♡❤♦♢♣♧", "SSHHHDDCC")
_SUIT_FIRST = re.compile(r"(?<!\S)([♠♤♥♡❤♦♢♣♧])(10|[2-9ATJQK])(?!\S)")
_CARD_WORDS = {
    **{word.upper(): rank for rank, word in RANK_NAMES.items()},
    **{word.upper(): suit for suit, word in SUIT_NAMES.items()},
    **{word.upper()[:-1]: suit for suit, word in SUIT_NAMES.items()},
    "OF": "",
    "AND": "",
}
_SEPARATORS = re.compile(r"""[-‐‑–—\s,;/|+.、"'“”‘’()\[\]]+""")
_CARD = re.compile(r"(10|[2-9ATJQK])([SHDC]?)")
_MOVE_PHRASES = {
    r"even[\s_-]*money|sure[\s_-]*win": "even_money",
    r"double[\s_-]*down": "double",
    r"no[\s_-]*insurance": "decline",
    r"insurance": "insure",
}
_AMOUNT = re.compile(r"[+-]?(\d{1,3}([,' _]\d{3})+|\d+)([.,]\d{1,2}|\.)?", re.ASCII)


def plain(typed: str) -> str:
    """Text less what a keyboard or a paste slips in: wide forms and invisible characters."""
    visible = (
        letter
        for letter in unicodedata.normalize("NFKC", typed)
        if unicodedata.category(letter) != "Cf" and letter not in "\ufe0e\ufe0f"
    )
    return "".join(visible).strip()


def read_cards(typed: str) -> tuple[str, ...]:
    """The cards in a text. One typed without a suit comes back as its bare rank: see `suited`."""
    text = _SUIT_FIRST.sub(r"\2\1", _SEPARATORS.sub(" ", plain(typed).upper()))
    cards: list[str] = []
    for token in text.split():
        word = _CARD_WORDS.get(token, token).translate(_SUIT_SIGNS)
        if len(word) == 1 and word in SUITS and cards and len(cards[-1]) == 1:
            cards[-1] += word
        elif _CARD.sub("", word):
            raise CardError(
                f"{quoted(token)} is not a card. Write a rank (A, 2 to 10, J, Q, K) "
                "and, if you like, a suit (S, H, D, C): AS, 10♦, 7."
            )
        else:
            cards += (rank.replace("10", "T") + suit for rank, suit in _CARD.findall(word))
    if len(cards) > MOST_CARDS:
        raise CardError(f"That is {len(cards)} cards, and the largest shoe holds {MOST_CARDS}.")
    return tuple(cards)


def suited(cards: Sequence[str], decks: int, *, any_ten: bool = False) -> tuple[Card, ...]:
    """Give each bare rank the suit least used so far, so that no card repeats without need.

    With `any_ten`, a bare T turns into a court card once the shoe's real tens are all out.
    """
    used = Counter(card for card in cards if len(card) == 2)
    bare = Counter(card for card in cards if len(card) == 1)

    def room(rank: str) -> int:
        promised = bare[rank] if rank != "T" else 0
        return 4 * decks - sum(used[rank + suit] for suit in SUITS) - promised

    dressed = []
    for place, card in enumerate(cards):
        if len(card) == 1:
            bare[card] -= 1
            if any_ten and card == "T" and room("T") <= 0:
                card = max("TJQK", key=room)
            suits = SUITS[place % 4 :] + SUITS[: place % 4]
            card = min((card + suit for suit in suits), key=used.__getitem__)
            used[card] += 1
        dressed.append(card)
    return tuple(dressed)


def read_move(typed: str) -> Move:
    try:
        return Move(_move_words(typed))
    except ValueError:
        raise MoveError(
            f"{quoted(typed)} is not a move. The moves are {', '.join(Move)}."
        ) from None


def read_moves(typed: str) -> tuple[Move, ...]:
    words = [word for word in _SEPARATORS.split(_move_words(typed)) if word]
    if len(words) > MOST_MOVES:
        raise MoveError(f"That is {len(words)} moves, more than any round can have.")
    return tuple(map(read_move, words))


def read_amount(typed: str, what: str) -> Amount:
    """A whole or half number, such as 10, 1,000 or 7.5. `what` names it in a refusal."""
    text = re.sub(r"^[-−‐‑–—] ?", "-", plain(typed))
    match = _AMOUNT.fullmatch(text) if len(text) < 32 else None
    if not match:
        too_long = text.isascii() and text.isdigit()
        fault = "too large" if too_long else "not a number such as 1000 or 7.5"
        raise BetError(f"The {what} {quoted(typed)} is {fault}.")
    decimals = (match[3] or "")[1:]
    amount = Fraction(f"{re.sub(r'[^0-9]', '', match[1])}.{decimals or 0}")
    if amount > LARGEST_AMOUNT:
        raise BetError(f"The {what} {quoted(typed)} is too large.")
    if amount.denominator > 2:
        raise BetError(f"The {what} {quoted(typed)} is neither a whole number nor a half.")
    return -amount if text.startswith("-") else amount


def _move_words(typed: str) -> str:
    text = plain(typed).lower()
    for phrase, move in _MOVE_PHRASES.items():
        text = re.sub(phrase, move, text)
    return text
