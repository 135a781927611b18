"""Rules as players write them, turned into the words of an address."""

import re
import unicodedata
from collections.abc import Container

from game.engine.errors import RuleError, quoted

LATE, EARLY = "late", "early"

# What shorthand leaves out is not allowed.
_UNLESS_NAMED = dict.fromkeys(
    ("double_after_split", "surrender", "resplit_aces", "hit_split_aces"), "no"
)
_WORDS = {
    **{f"{decks}d": ("decks", str(decks)) for decks in range(1, 9)},
    **{odds: ("blackjack", odds) for odds in ("3:2", "7:5", "6:5", "1:1", "2:1")},
    **{f"sp{hands}": ("hands", str(hands)) for hands in range(2, 5)},
    **dict.fromkeys(("sd", "singledeck"), ("decks", "1")),
    **dict.fromkeys(("dd", "doubledeck"), ("decks", "2")),
    **dict.fromkeys(("doa", "da2"), ("double", "any")),
    **dict.fromkeys(("ns", "nsr", "nols", "nosurrender"), ("surrender", "no")),
    **dict.fromkeys(("enhc", "nhc", "nopeek"), ("peek", "no")),
    **dict.fromkeys(("ndas", "nodas"), ("double_after_split", "no")),
    **dict.fromkeys(("nrsa", "norsa"), ("resplit_aces", "no")),
    **dict.fromkeys(("nhsa", "nohsa"), ("hit_split_aces", "no")),
    "h17": ("soft17", "hit"),
    "s17": ("soft17", "stand"),
    "das": ("double_after_split", "yes"),
    **dict.fromkeys(("ls", "latesurrender"), ("surrender", LATE)),
    **dict.fromkeys(("es", "earlysurrender"), ("surrender", EARLY)),
    "rsa": ("resplit_aces", "yes"),
    "hsa": ("hit_split_aces", "yes"),
    "d9": ("double", "9-11"),
    "d10": ("double", "10-11"),
    "peek": ("peek", "yes"),
}
_JOINED = {
    r"(\d)[\s-]*(?:decks?|d)\b": r"\1d",
    r"\b(single|double)[\s-]+deck\b": r"\1deck",
    r"\b(late|early)[\s-]+surrender\b": r"\1surrender",
    r"\bd(9|10)-11\b": r"d\1",
    r"\b([hs])[\s-]+17\b": r"\g<1>17",
    r"\b(?:bj\s*(?:pays\s*)?)?([1-7])\s*(?:to|[:/-])\s*([125])\b(?!d)": r"\1:\2",
    r"\bno[\s-]+": "no",
}
_YES_NO = {
    **dict.fromkeys(("true", "on", "y"), "yes"),
    **dict.fromkeys(("false", "off", "n"), "no"),
}
_VALUES = {
    "shuffle": {"everyround": "round", "1:2": "half", "1:4": "quarter", "1:6": "sixth"},
    "soft17": {"h": "hit", "hits": "hit", "s": "stand", "stands": "stand"},
    "blackjack": {"1.5": "3:2", "1.4": "7:5", "1.2": "6:5", "1": "1:1", "2": "2:1"},
    "double": {"anytwo": "any", "no": "none", "never": "none"},
    "surrender": {"none": "no", "notace": "not-ace", "not_ace": "not-ace"},
    "charlie": {"none": "no"},
}


def tidied(typed: str) -> str:
    """In lower case with no spaces, and with one kind of dash."""
    word = "".join(_folded(typed).split()).replace("/", ":")
    return _YES_NO.get(word, word)


def value_word(key: str, typed: str, known: Container[str]) -> str:
    """One rule's value. What cannot be read comes back unknown, for the caller to refuse."""
    word = re.sub("to|-", ":" if key == "blackjack" else "-", tidied(typed))
    if word in known:
        return word
    if (meant := _WORDS.get(word)) and meant[0] == key:
        return meant[1]
    number = re.sub(r"(?<=\d)-?(decks?|hands?|cards?|[x×])$", "", word.replace(",", "."))
    return _VALUES.get(key, {}).get(number.removesuffix("0") if "." in number else number, number)


def is_shorthand(typed: str) -> bool:
    return any(word in _WORDS for word in _words(typed))


def read_shorthand(typed: str) -> dict[str, str]:
    """What 6D H17 DAS LS changes from Standard."""
    if minus := re.search(r"\s-(das|ls|rsa|hsa)\b", _folded(typed)):
        word = minus[1].upper()
        raise RuleError(f"“-{word}” could mean with it or without. Write {word}, or no {word}.")
    named: dict[str, tuple[str, str]] = {}
    for word in _words(typed):
        if word not in _WORDS:
            raise RuleError(
                f"{quoted(word.upper())} is not shorthand that Upcard knows. "
                "It knows 1D to 8D, H17, S17, DAS, NDAS, LS, ES, RSA, HSA, ENHC, D9, D10, "
                "SP2 to SP4, and payouts such as 6:5."
            )
        key, value = _WORDS[word]
        earlier, by = named.setdefault(key, (value, word))
        if earlier != value:
            raise RuleError(f"{quoted(by.upper())} and {quoted(word.upper())} cannot both hold.")
    return _UNLESS_NAMED | {key: value for key, (value, _) in named.items()}


def _words(typed: str) -> list[str]:
    text = _folded(typed)
    for apart, together in _JOINED.items():
        text = re.sub(apart, together, text)
    return re.findall(r"""[^-\s,;/|+.()"“”]+""", text)


def _folded(typed: str) -> str:
    return "".join(
        "-" if unicodedata.category(letter) == "Pd" or letter == "−" else letter
        for letter in unicodedata.normalize("NFKC", typed).casefold()
        if unicodedata.category(letter) != "Cf"
    )
