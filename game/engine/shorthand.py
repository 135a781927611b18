"""One rule's value as players write it, and the words of their shorthand."""

import re
import unicodedata
from collections.abc import Container

# Surrender as it was named. Whether there is a peek must agree.
LATE, EARLY = "late", "early"

# Each word's rule, and its value as an address writes it.
WORDS = {
    **{f"{decks}d": ("decks", str(decks)) for decks in range(1, 9)},
    **{f"sp{hands}": ("hands", str(hands)) for hands in range(2, 5)},
    **{f"spl{hands - 1}": ("hands", str(hands)) for hands in range(2, 5)},
    "sd": ("decks", "1"),
    "dd": ("decks", "2"),
    "csm": ("shuffle", "round"),
    "h17": ("soft17", "hit"),
    "s17": ("soft17", "stand"),
    **dict.fromkeys(("enhc", "nhc"), ("peek", "no")),
    "obo": ("peek", "yes"),
    **dict.fromkeys(("doa", "da2"), ("double", "any")),
    "d9": ("double", "9-11"),
    "d10": ("double", "10-11"),
    **dict.fromkeys(("das", "ds"), ("double_after_split", "yes")),
    **dict.fromkeys(("ndas", "nodas", "nds"), ("double_after_split", "no")),
    "rsa": ("resplit_aces", "yes"),
    **dict.fromkeys(("nrsa", "norsa"), ("resplit_aces", "no")),
    "hsa": ("hit_split_aces", "yes"),
    **dict.fromkeys(("nhsa", "nohsa"), ("hit_split_aces", "no")),
    **dict.fromkeys(("ls", "lsr"), ("surrender", LATE)),
    "es": ("surrender", EARLY),
    "es10": ("surrender", "not-ace"),
    **dict.fromkeys(("ns", "nsr", "nls", "nols", "nolsr"), ("surrender", "no")),
}
_YES_NO = {
    **dict.fromkeys(("true", "on", "y"), "yes"),
    **dict.fromkeys(("false", "off", "n"), "no"),
}
_VALUES = {
    "decks": {"single": "1", "singledeck": "1", "double": "2", "doubledeck": "2"},
    "peek": {"peek": "yes", "nopeek": "no"},
    "shuffle": {"everyround": "round", "1:2": "half", "1:4": "quarter", "1:6": "sixth"},
    "soft17": {"h": "hit", "hits": "hit", "s": "stand", "stands": "stand"},
    "blackjack": {"1.5": "3:2", "1.4": "7:5", "1.2": "6:5", "1": "1:1", "2": "2:1"},
    "double": {"anytwo": "any", "no": "none", "never": "none"},
    "surrender": {
        **dict.fromkeys(("none", "nosurrender"), "no"),
        **dict.fromkeys(("notace", "not_ace"), "not-ace"),
        "latesurrender": LATE,
        "earlysurrender": EARLY,
    },
    "charlie": {"none": "no"},
}


def tidied(typed: str) -> str:
    """In lower case with no spaces, and with one kind of dash."""
    word = "".join(folded(typed).split()).replace("/", ":")
    return _YES_NO.get(word, word)


def value_word(key: str, typed: str, known: Container[str]) -> str:
    """One rule's value. What cannot be read comes back unknown, for the caller to refuse."""
    word = re.sub("to|-", ":" if key == "blackjack" else "-", tidied(typed))
    if word in known:
        return word
    if (meant := WORDS.get(word)) and meant[0] == key:
        return meant[1]
    number = re.sub(r"(?<=\d)-?(decks?|hands?|cards?|[x×])$", "", word.replace(",", "."))
    return _VALUES.get(key, {}).get(number.removesuffix("0") if "." in number else number, number)


def folded(typed: str) -> str:
    """In lower case, with one kind of dash and nothing invisible."""
    return "".join(
        "-" if unicodedata.category(letter) == "Pd" or letter == "−" else letter
        for letter in unicodedata.normalize("NFKC", typed).casefold()
        if unicodedata.category(letter) != "Cf"
    )
