"""A hand as players say it: A7 v 9, soft 18, a pair of 8s against an ace."""

import re
from typing import NamedTuple

from game.engine.cards import RANK_NAMES
from game.engine.errors import CardError, quoted
from game.engine.notation import plain, read_card, read_cards

_DEALER = r"(?:the |an? )?dealer(?:['’]s)?(?: has| shows| showing)?(?![a-z])"
# A v may touch the cards on both sides, as in 16vT, but is no part of five or seven.
_VERSUS = r"(?:against|versus|(?<![a-z])vs?(?![a-z])|vs?(?=(?:10|[2-9atjqk])[shdc]?\b))\.?"
_AGAINST = re.compile(rf"{_VERSUS}(?: ?{_DEALER})?|(?:and )?{_DEALER}")
_DEALERS = re.compile(rf"^{_DEALER}")
_MINE = r"\b(?:i have|i['’]ve got|i got|you have|player(?: has)?|me)\b"
_DEALER_FIRST = re.compile(rf"({_DEALER}.*?)(?:and )?{_MINE}(.*)")
_LONE_SPADE = re.compile(r"(10|[2-9atjqk])s")
_TOTAL = re.compile(r"(?:an? )?(?:(hard|soft|h|s)[ -]?)?([0-9]{1,2})(?: (hard|soft))?")
_PAIR = re.compile(
    r"(?:(?:an? )?pair(?: of)?|two(?= \S+s$)) (\S+?)(?:['’]?s|es)?|(\w{3,}?|\w\w?(?=['’]))[e'’]?s"
)
_RANKS = {
    **{
        spelling: rank for rank, name in RANK_NAMES.items() for spelling in (name, name.rstrip("e"))
    },
    **{rank.lower(): rank for rank in RANK_NAMES},
    "10": "T",
}

# The commonest two cards of each total that are no pair. The ends can only be pairs.
_HARD = {
    **{points: (str(points // 2 + 1), str(points - points // 2 - 1)) for points in range(5, 12)},
    **{points: ("T", str(points - 10)) for points in range(12, 20)},
    4: ("2", "2"),
    20: ("K", "T"),
}
_SOFT = {points: ("A", str(points - 11)) for points in range(13, 21)} | {
    12: ("A", "A"),
    21: ("A", "T"),
}


class TypedHand(NamedTuple):
    """`note` says how a total or a plural was understood."""

    cards: tuple[str, ...]
    up: tuple[str, ...] = ()
    note: str = ""


def read_hand(typed: str, *, one_card_is_a_card: bool = False) -> TypedHand:
    """A lone 9 is a total, but for someone who is picking cards one at a time."""
    text = " ".join(plain(typed).lower().split())
    if swapped := _DEALER_FIRST.fullmatch(text):
        text = f"{swapped[2]} {swapped[1]}"
    held, *facing = (part.strip(" ,:;?") for part in _AGAINST.split(re.sub(f"^{_MINE}", "", text)))
    if facing[1:] or facing == [""]:
        raise CardError(f"{quoted(typed)} should name one dealer’s card, as in A7 v 9.")
    up = read_up_card(facing[0]) if facing else ()
    if (pair := _PAIR.fullmatch(held)) and (rank := _RANKS.get(pair[1] or pair[2])):
        return TypedHand((rank, rank), up)
    # Alone, and as cards are written in an address, 8S is the eight of spades.
    plural = up or (re.search("[0-9A-Z]s", plain(typed)) and not one_card_is_a_card)
    if plural and (spade := _LONE_SPADE.fullmatch(held)):
        return TypedHand((_RANKS[spade[1]],) * 2, up, f"{quoted(held)} is taken to be a pair.")
    if (total := _TOTAL.fullmatch(held)) and _is_total(total, one_card_is_a_card and not up):
        soft, points = (total[1] or total[3] or "").startswith("s"), int(total[2])
        name = f"{'Soft' if soft else 'Hard'} {points}"
        cards = (_SOFT if soft else _HARD).get(points)
        if cards is None:
            raise CardError(f"{name} is no two-card hand with a move to make.")
        written = ", ".join(cards).replace("T", "10")
        return TypedHand(cards, up, f"{name} is taken to be {written}.")
    return TypedHand(read_cards(held), up)


def read_up_card(typed: str) -> tuple[str, ...]:
    return read_card(_DEALERS.sub("", plain(typed).lower()))


def _is_total(match: re.Match[str], one_card_is_a_card: bool) -> bool:
    """Not 22 or 97, which are two cards, nor "a 9", which is an ace and a 9."""
    if match[1] or match[3]:
        return True
    points, article = int(match[2]), match[0].startswith("a")
    return 11 <= points <= 21 or (4 < points <= 10 and not (article or one_card_is_a_card))
