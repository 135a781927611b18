"""Cards, moves and amounts, read as people really type them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby

from game.engine.amounts import Amount
from game.engine.cards import RANK_NAMES, SUIT_NAMES, SUITS, Card
from game.engine.errors import BetError, CardError, MoveError, quoted
from game.engine.moves import Move
from game.engine.rules import Rules

MOST_CARDS = 8 * 52
MOST_MOVES = 250
MOST_AMOUNTS = 50
LARGEST_AMOUNT = 10**15

_SUIT_SIGNS = str.maketrans("♠♤♥♡❤♦♢♣♧", "SSHHHDDCC")
_SUIT_FIRST = re.compile(r"(?<!\S)([♠♤♥♡❤♦♢♣♧])(10|[2-9ATJQK])(?!\S)")
_CARD_WORDS = {
    **{word.upper(): rank for rank, word in RANK_NAMES.items()},
    **{word.upper(): suit for suit, word in SUIT_NAMES.items()},
    **{word.upper()[:-1]: suit for suit, word in SUIT_NAMES.items()},
    "OF": "",
    "AND": "",
    "AN": "",
    "THEN": "",
}
_SEPARATORS = re.compile(r"""[-‐‑–—\s,;/|+.、"'“”‘’()\[\]]+""")
_CARD = re.compile(r"(10|[2-9ATJQK])([SHDC]?)")
_MOVE_PHRASES = {
    r"even[\s_-]*money|sure[\s_-]*win": "even_money",
    r"double[\s_-]*down": "double",
    r"no[\s_-]*insurance": "decline",
    r"insurance": "insure",
    r"\b(?:stay|stick)\b": "stand",
    r"\bhit (?:twice|x ?2)\b": "hit hit",
}
_MOVE_LETTERS = {"h": "hit", "s": "stand", "d": "double", "p": "split", "r": "surrender"}
_THEN = re.compile(r"\b(?:and|then)\b|[-=]?>|[→&]")
_RANK = "|".join(("10", "[2-9ATJQK]", *RANK_NAMES.values())).upper()
_ARTICLE = re.compile(rf"^AN? +(?=({_RANK})( ?[SHDC♠♥♦♣]| OF \w+)?$)")
_AND = re.compile(r" ?(?:,? ?\bAND\b|&) ?")
MONEY = r"(?:US|A|C)?[$€£¥₹]|USD|EUR|GBP|(?:dollar|buck|euro|pound|chip|point)s?"
_CURRENCY = re.compile(rf"^([+-]?) ?(?:{MONEY}) ?| ?(?:{MONEY})$", re.IGNORECASE)
_MULTIPLES = {"k": 1000, "m": 10**6}
_ARABIC_MARKS = str.maketrans("٫٬", ".,")
_AND_A_HALF = re.compile(r" ?½|(?<=\d) 1/2")
# Whole part and decimals, for each way of marking thousands.
_NUMBERS = (
    # 1,0000 is a slip, and not 1.
    re.compile(r"(\d+)(?!,\d+000$)(?:[.,](\d{0,2}|\d{4,}))?", re.ASCII),
    re.compile(r"(0?)[.,](\d+)", re.ASCII),
    re.compile(r"([1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d*))?", re.ASCII),
    re.compile(r"([1-9]\d{0,2}(?:[,'’ _]\d{3})+)(?:[.,](\d{0,2}))?", re.ASCII),
    re.compile(r"([1-9]\d{0,2}(?:\.\d{3}){2,})(?:,(\d+))?", re.ASCII),
    re.compile(r"([1-9]\d{0,2}\.\d{3}),(\d+)", re.ASCII),
)
# A comma or a space parts two amounts, unless thousands follow it: 000, or the 500 of 1,500.
_THOUSANDS = r"(?:[, ]0\d\d\b|(?<=[1-46-9])[, ]\d{3}\b)"
_BETWEEN_AMOUNTS = re.compile(
    rf" *[;/|、] *(?:; *)?|(?!{_THOUSANDS})(?: *, *|(?<![$€£¥₹]) +(?=[$€£¥₹]?\d))"
)
_TWO_WAYS = re.compile(r"(\d{1,3})\.(\d{3})", re.ASCII)


def plain(typed: str) -> str:
    """Text less what a keyboard or a paste slips in: wide forms and invisible characters.

    Digits of any script become ours, but ⁵, ½ and their like stay: 10⁵ is not 105.
    """
    runs = groupby(typed, lambda letter: unicodedata.category(letter) == "No")
    text = "".join(
        unicodedata.normalize("NFC" if odd else "NFKC", "".join(run)) for odd, run in runs
    )
    visible = (
        str(unicodedata.decimal(letter, letter))
        for letter in text.translate(_ARABIC_MARKS)
        if unicodedata.category(letter) != "Cf" and letter not in "\ufe0e\ufe0f"
    )
    return "".join(visible).strip()


def read_cards(typed: str) -> tuple[str, ...]:
    """The cards in a text. One typed without a suit comes back as its bare rank: see `suited`."""
    text = _SUIT_FIRST.sub(r"\2\1", _SEPARATORS.sub(" ", _less_articles(plain(typed).upper())))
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


def read_card(typed: str) -> tuple[str, ...]:
    """The same, where one card is expected: “a 9” is then no ace and a 9."""
    return read_cards(_ARTICLE.sub("", plain(typed).upper()))


def _less_articles(text: str) -> str:
    """In “a 9 and a 7”, “a 9, a 7” or “a king and 5” no “a” is an ace. In “a 9” alone it is."""
    *first, last = _AND.split(" ".join(text.split()))
    pieces = (piece.strip() for part in (*first, last) for piece in re.split("[,+]", part))
    cards = list(filter(None, pieces))
    articles = [article for card in cards if (article := _ARTICLE.match(card))]
    spelled_out = any(article[1] in _CARD_WORDS for article in articles)
    throughout = _ARTICLE.match(last) if first else len(articles) == len(cards)
    if not (cards[1:] and (spelled_out or throughout)):
        return " ".join([*first, last])
    return " ".join(_ARTICLE.sub("", card) for card in cards)


def suited(
    cards: Sequence[str],
    rules: Rules,
    *,
    any_ten: bool = False,
    mixed: Iterable[Sequence[int]] = (),
) -> tuple[Card, ...]:
    """Give each bare rank the suit least used so far, so that no card repeats without need.

    A bare T is a court card where the deck has no tens, or with `any_ten` once they are all out.
    `mixed` has the places of hands that must not come out in one suit by accident.
    """
    used = Counter(card for card in cards if len(card) == 2)
    bare = Counter(card for card in cards if len(card) == 1)
    hands = {place: places for places in mixed for place in places}

    def room(rank: str) -> int:
        held = len(SUITS) * rules.decks * (rank in rules.ranks)
        promised = bare[rank] if rank != "T" else 0
        return held - sum(used[rank + suit] for suit in SUITS) - promised

    dressed = list(cards)
    for place, card in enumerate(cards):
        if len(card) == 2:
            continue
        bare[card] -= 1
        if card == "T" and (any_ten or "T" not in rules.ranks) and room("T") <= 0:
            card = max("TJQK", key=room)
        others = {dressed[other][1:] for other in hands.get(place, ()) if other != place}
        suits = [suit for suit in SUITS[place % 4 :] + SUITS[: place % 4] if {suit} != others]
        dressed[place] = min((card + suit for suit in suits), key=used.__getitem__)
        used[dressed[place]] += 1
    return tuple(dressed)


def read_move(typed: str) -> Move:
    try:
        return Move(_move_words(typed))
    except ValueError:
        raise MoveError(
            f"{quoted(typed)} is not a move. The moves are {', '.join(Move)}."
        ) from None


def read_moves(typed: str) -> tuple[Move, ...]:
    words = [word for word in _SEPARATORS.split(_THEN.sub(" ", _move_words(typed))) if word]
    if len(words) > MOST_MOVES:
        raise MoveError(f"That is {len(words)} moves, more than any round can have.")
    return tuple(read_move(_MOVE_LETTERS.get(word, word)) for word in words)


def read_amount(typed: str, what: str) -> Amount:
    """A whole or half number, such as 10, 1,000 or 7.5. `what` names it in a refusal."""
    amount = read_decimal(typed, what)
    if amount.denominator > 2:
        raise BetError(f"The {what} {quoted(typed)} is neither a whole number nor a half.")
    return amount


def read_amounts(typed: str, what: str) -> tuple[Amount, ...]:
    """Several, one after another: 10,20 or $10, $1,000 or 10 and 20."""
    text = _THEN.sub(";", plain(typed).lower()).strip("[]() ,;")
    parts = _BETWEEN_AMOUNTS.split(text, MOST_AMOUNTS)
    if len(parts) > MOST_AMOUNTS:
        raise BetError(
            f"That is more than {MOST_AMOUNTS} amounts, far more than a table has boxes."
        )
    if not all(parts):
        raise BetError(f"A {what} is missing from {quoted(typed)}. Give one for each box.")
    return tuple(read_amount(part, what) for part in parts)


def read_decimal(typed: str, what: str) -> Fraction:
    """Any number, with a currency or thousands marks if need be: $1,000, 1k, 7,25 €, 2½."""
    text = plain(_AND_A_HALF.sub(".5", typed))
    text = _CURRENCY.sub(r"\1", re.sub(r"^[-−‐‑–—] ?", "-", text.replace("+ ", "+")))
    digits = text[1:] if text.startswith(("+", "-")) else text
    if multiple := _MULTIPLES.get(digits[-1:].lower()):
        digits = digits[:-1].rstrip()
    readings = (number.fullmatch(digits) for number in _NUMBERS if len(digits) < 32)
    match = next(filter(None, readings), None)
    if not match and (unclear := _TWO_WAYS.fullmatch(digits)):
        whole, decimal = "".join(unclear.groups()), digits.rstrip("0").rstrip(".")
        raise BetError(
            f"The {what} {quoted(typed)} could be {whole} or {decimal}. "
            "Write it with no thousands mark, and at most two decimals."
        )
    if not match:
        too_long = digits.isascii() and digits.isdigit()
        fault = "too large" if too_long else "not a number such as 1000 or 7.5"
        raise BetError(f"The {what} {quoted(typed)} is {fault}.")
    amount = Fraction(f"0{re.sub(r'[^0-9]', '', match[1])}.{match[2] or 0}") * (multiple or 1)
    if amount > LARGEST_AMOUNT:
        raise BetError(f"The {what} {quoted(typed)} is too large.")
    return -amount if text.startswith("-") else amount


def _move_words(typed: str) -> str:
    text = plain(typed).lower()
    for phrase, move in _MOVE_PHRASES.items():
        text = re.sub(phrase, move, text)
    return text
