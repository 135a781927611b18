"""What tables' signs say, in English and in shorthand, and what each phrase means.

A pattern is matched against lower-case text with single spaces, its number words in digits.
"""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from game.engine.free_bet import FreeBet
from game.engine.hand import Hand
from game.engine.shorthand import EARLY, LATE, WORDS
from game.engine.spanish import Spanish21
from game.engine.variant import Variant

# Which relative a sign names, and that it has no hole card. Neither is a rule's key.
GAME, HOLE_CARD = "game", "hole card"


class Meaning(NamedTuple):
    """`rules` has values as an address writes them. A `note` is told to whoever typed the phrase,
    and a `fault` refuses it. Both follow the phrase itself. One that is `only_in` a relative
    needs that game to be named. `dealt` is a share of the shoe that no rule deals exactly."""

    rules: dict[str, str] = {}
    shorthand: bool = False
    note: str = ""
    fault: str = ""
    only_in: Variant | None = None
    dealt: Fraction | None = None


Reader = Callable[[re.Match[str]], Meaning]

_SHARES_DEALT = {"half": Fraction(1, 2), "quarter": Fraction(3, 4), "sixth": Fraction(5, 6)}
_LEAST_DEALT, _MOST_DEALT = Fraction(2, 5), Fraction(24, 25)
# These say how much of any shoe is dealt, and not how many decks it has.
_PLAIN_FRACTIONS = {("1", "2"), ("2", "3"), ("3", "4"), ("4", "5"), ("5", "6")}
_PAYOUTS = ("3:2", "7:5", "6:5", "1:1", "2:1")

_CANNOT = Meaning(fault="is a real rule, but not one that Upcard can play.")
_CUT_OFF = Meaning(fault="may be what is cut off. Write how much is dealt, as in 4.5/6 or 75%.")
_NOTHING = Meaning()
_SPANISH, _FREE_BET = Meaning(only_in=Spanish21()), Meaning(only_in=FreeBet())

_MAY = r"(?:(?:you |players? )?(?:may|can) )?"
_ALLOWED = r"(?:allowed|permitted|available|offered)"
_DEALER = r"(?:(?:the )?(?:dealers?|house) )?(?:must |will |always )?"
_SOFT_17 = r"(?:on |to )?(?:a |all |any )?soft[ -]?17'?s?"
_OR_MORE = r"(?: (?:or|and) (?:more|above|higher|over))?"
_DOUBLE = r"(?:double(?:[ -]?downs?)?|doubling(?: down)?|doubles)"
_ON = rf"{_MAY}{_DOUBLE}(?: is)?(?: {_ALLOWED})?(?: only)?(?: on)?(?: hard| totals of)?"
_SPLIT = r"(?:re-?)?split(?:s|ting)?"
_RESPLIT = r"re-?split(?:s|ting)?"
_BLACKJACK = r"(?:all |a )?(?:black ?jacks?|bjs?|naturals?)"
_ODDS = r"([1-9]) ?(?:to|[:/-]) ?([125])"
_TWO_TO_ONE = r"(?:pays )?2 ?(?:to|[:/-]) ?1"
# What may stand between a thing and what is said of it.
_GAP = r"[- :=,•(]{0,4}"
_AND = r"(?: ?[,/&-] ?(?:and |or )?| (?:and|or|to|through|thru) | )"
_NUMBER = r"\d+(?:[.,]\d+)?"
_FIGURE = r"\d+(?:[,. ]\d\d\d|[,.]\d\d)*k?"
_MONEY = rf"(?:(?:us|a|c)?[$€£¥₹] ?{_FIGURE}|{_FIGURE} ?[$€£¥₹])"
_LIMIT = r"(?:table )?(?:min(?:imum)?|max(?:imum)?|limits?)\.?(?: (?:bet|wager))?"
# A small number after a table's minimum begins the next rule, as in $15 / 8 decks.
_MAXIMUM = rf"{_MONEY}|(?=\d\d|\d[,. ]\d\d\d|\dk){_FIGURE}(?! ?%)"
_AMOUNTS = rf"{_MONEY}(?: ?(?:-|to|/) ?(?:{_MAXIMUM}))?"
_DEALT = r"(?:pen(?:etration)?|(?:of the shoe )?(?:is )?dealt)"
_TEN = r"(?:against|vs?\.?|on) (?:a |the dealer's )?10s?"
_HALF = r"(?:50 ?%|1/2|half)(?: (?:of )?(?:your|the) bet)?"
_NOT_ACE = r"(?:except|but not|not) (?:against|vs?\.?|on) (?:an |a dealer's )?aces?"
_SUITED = r"(mixed|(?:in |of )?(?:1|the same|same) suit|suited|(?:in |of )?spade[ds])(?: suits?)?"
_ONE_CARD = r"(?:receive|get)(?: only)? 1 card(?: each)?(?: only)?"
_THREE = r"(?:6[-, ]?7[-, ]?8|7[-, ]?7[-, ]?7)"
_PAYS = rf"(?: bonus)?:?(?: pays?)? {_ODDS}"
_SIDE_BETS = (
    r"side bets?|perfect pairs|21 ?\+ ?3|match the dealer|lucky (?:ladies|lucky)|pot of gold"
    r"|royal match|buster(?: blackjack)?|top 3|super 7'?s|hot 3|trilux"
)
# What a sign may allow or forbid, and the rule that each is.
_THINGS = {
    "insurance": "insurance",
    "even_money": "even money",
    "double_after_split": rf"{_DOUBLE}(?: {_ALLOWED})? after (?:a )?{_SPLIT}",
    "resplit_aces": rf"{_RESPLIT} (?:of )?aces",
    "hit_split_aces": r"(?:hit(?:ting)?|draw(?:ing)?)(?: on| to)? split aces",
    "surrender": "surrender",
}
_SHORT = {
    "double_after_split": "da?s",
    "resplit_aces": "rsa",
    "hit_split_aces": "hsa",
    "surrender": "lsr?|late surrender",
}
# No words may match in two ways, or a long list would take for ever to fail.
_LISTED = _THINGS | {key: f"{_THINGS[key]}|{short}" for key, short in _SHORT.items()}
_THING = f"({'|'.join(_LISTED.values())})"
_ALSO = r"(?: and | ?& ?)"
_THEN_DENIED = rf"(?:(?: is| are)? not {_ALLOWED}| ?[:=] ?no)"
# Where a slash comes before a list too, slashes only part the rules.
_NO_SLASH = r"(?<!/)(?<!/ )"
_DENIED = rf"no (?:{_THING}|{_RESPLIT})(?: n?or {_THING})?"


def _says(**rules: str) -> Meaning:
    return Meaning(rules)


def _either(key: str, thing: str, yes: str = "yes") -> dict[str, Meaning]:
    """A thing that a table allows, or does not."""
    denied = rf"no {thing}(?: {_ALLOWED})?|{thing}(?: is| are)? not {_ALLOWED}"
    return {
        rf"{_MAY}{thing}(?:(?: is| are)? {_ALLOWED})?": Meaning({key: yes}),
        rf"{denied}|(?:you |players? )?(?:may not|cannot|can't) {thing}": Meaning({key: "no"}),
    }


def _neither(found: re.Match[str]) -> Meaning:
    items = re.findall(rf"\b{_THING}\b", found[0])
    named = (key for key, thing in _LISTED.items() for each in items if re.fullmatch(thing, each))
    return Meaning(dict.fromkeys(named, "no"), shorthand=any(each in WORDS for each in items))


def _bonus(found: re.Match[str], *cards: str) -> Meaning:
    """Spanish 21's, if it pays what the sign says."""
    bonus, odds = Spanish21().bonus(Hand(cards)), Fraction(*map(int, found.groups()[-2:]))
    return _SPANISH if bonus and bonus.pays == odds else _CANNOT


def _long_21(found: re.Match[str]) -> Meaning:
    return _bonus(found, *"A" * int(found[1]))


def _three_card_bonus(found: re.Match[str]) -> Meaning:
    kind = found[1] or found[2] or "mixed"
    suits = "SSS" if "spade" in kind else "SHD" if kind == "mixed" else "HHH"
    return _bonus(found, *map(str.__add__, "678", suits))


def _counted(key: str, allowed: range, more: int = 0) -> Reader:
    def read(found: re.Match[str]) -> Meaning:
        number = int(next(filter(None, found.groups()))) + more
        return Meaning({key: str(number)}) if number in allowed else _CANNOT

    return read


def _payout(found: re.Match[str]) -> Meaning:
    odds = ":".join(filter(None, found.groups()))
    return Meaning({"blackjack": odds}) if odds in _PAYOUTS else _CANNOT


def _dealt(share: Fraction, **more: str) -> Meaning:
    if not 0 < share <= _MOST_DEALT:
        return Meaning(fault="is no share of a shoe that could be dealt.")
    if share < _LEAST_DEALT:
        return _CUT_OFF
    nearest = min(_SHARES_DEALT, key=lambda word: abs(_SHARES_DEALT[word] - share))
    dealt = _SHARES_DEALT[nearest]
    note = f"is taken as the nearest that Upcard deals: {float(dealt):.0%} of the shoe."
    exact = Meaning({"shuffle": nearest, **more}, shorthand=True)
    return exact if dealt == share else exact._replace(note=note, dealt=share)


def _per_cent(found: re.Match[str]) -> Meaning:
    return _dealt(Fraction(found[1].replace(",", ".")) / 100)


def _decks_dealt(found: re.Match[str]) -> Meaning:
    decks = {} if found.groups() in _PLAIN_FRACTIONS else {"decks": found[2]}
    return _dealt(Fraction(found[1].replace(",", ".")) / int(found[2]), **decks)


def _for_half(found: re.Match[str]) -> Meaning:
    return _says(surrender=LATE if "late" in found[0] else "yes")


def _word(word: str) -> Meaning:
    key, value = WORDS[word]
    meant = _SAID_IN_FULL.get(word, Meaning({key: value}))
    return meant._replace(shorthand=True)


_EARLY = _says(surrender=EARLY, peek="no")
_EARLY_TEN = _says(surrender="not-ace", peek="no")
_NO_HOLE_CARD = Meaning({HOLE_CARD: "no"})
_OBO = Meaning({"peek": "yes", HOLE_CARD: "no"}, note="plays the same as a dealer who peeks.")
_SAID_IN_FULL = {
    "es": _EARLY,
    "es10": _EARLY_TEN,
    "enhc": _NO_HOLE_CARD,
    "nhc": _NO_HOLE_CARD,
    "obo": _OBO,
}
_ONE_OR_BOTH = Meaning(fault="may forbid one of the two, or both. Give each a sentence of its own.")
_PASSED_OVER = Meaning(note="changes no move, and was passed over.")

# Where two match, the longer counts, and of equals the first.
_PHRASES: dict[str, Meaning | Reader] = {
    **{re.sub(r"^(no(?=..)|[hs](?=17)|\d(?=d))", r"\1[ -]?", word): _word(word) for word in WORDS},
    r"d(9|10)-11": lambda found: _word(f"d{found[1]}"),
    r"d(?:[2-8]|11)(?:-11)?|da[3-9n]|rda|o?bb\+1|obbo|spl[4-9]|sp[5-9]|nsa": _CANNOT,
    r"ro[5-7]|(?:9|\d\d)d": _CANNOT,
    r"even money(?! ?[:=?])": Meaning(
        fault="may be what a blackjack pays, or the offer against an ace. "
        "Write “blackjack pays even money”, or “even money offered”."
    ),
    rf"insurance(?:{_ALSO}|, | ?/ ?)even money(?: {_ALLOWED})?": _says(
        insurance="yes", even_money="yes"
    ),
    **{said: meant for each in _THINGS.items() for said, meant in _either(*each).items()},
    rf"no {_THING}(?:, {_THING})*,? n?or {_THING}": _neither,
    rf"{_THING}{_ALSO}{_THING} are not {_ALLOWED}": _neither,
    rf"no {_RESPLIT} n?or {_THINGS['hit_split_aces']}": _says(
        resplit_aces="no", hit_split_aces="no"
    ),
    rf"{_DENIED}{_ALSO}{_THING}(?! (?:is )?{_ALLOWED})": _ONE_OR_BOTH,
    rf"{_NO_SLASH}{_DENIED} ?/ ?{_THING}(?! (?:is )?{_ALLOWED})": _ONE_OR_BOTH,
    rf"{_THING}(?:{_ALSO}| or ){_THING}{_THEN_DENIED}": _ONE_OR_BOTH,
    rf"{_NO_SLASH}{_THING}(?: ?/ ?{_THING})+{_THEN_DENIED}": _ONE_OR_BOTH,
    rf"(?:{_THING}, )+{_THING},?(?:{_ALSO}| or ){_THING}{_THEN_DENIED}": Meaning(
        fault="may forbid them all, or only the last. Give each a sentence of its own."
    ),
    # The relatives
    r"spanish(?: ?21)?|sp21": Meaning({GAME: Spanish21.key}),
    rf"(?:player(?:'s)? )?(?:21|{_BLACKJACK}) always wins|(?:{_DOUBLE} )?rescue": _SPANISH,
    r"player(?:'s)? (21|blackjack) (?:always )?beats (?:the )?dealer(?:'s)? \1": _SPANISH,
    rf"{_ON} any number of cards|48[ -]card decks?|no 10'?s": _SPANISH,
    rf"([5-7])(?:\+| or more)?[ -]?cards?(?: or more)? 21{_PAYS}": _long_21,
    rf"(?:{_SUITED} )?{_THREE}(?:{_AND}{_THREE})?(?: {_SUITED})?{_PAYS}": _three_card_bonus,
    r"super bonus|envy bonus": _CANNOT,
    r"free[ -]?bet": Meaning({GAME: FreeBet.key}),
    rf"{_DEALER}(?:push(?:es)?(?: on)? 22|22 (?:is a )?push(?:es)?)": _FREE_BET,
    rf"free {_DOUBLE}(?: on(?: hard)? 9(?:{_AND}10)?{_AND}11)?": _FREE_BET,
    rf"free {_SPLIT}(?: on (?:all|any) pairs?)?(?:,? (?:except|but not) (?:of )?10'?s)?": _FREE_BET,
    # The shoe
    r"(\d\d?)[ -]?decks?|(?:number of )?decks?:? ?(\d\d?)": _counted("decks", range(1, 9)),
    r"single[ -]?deck": _says(decks="1"),
    r"double[ -]?deck": _says(decks="2"),
    r"continuous(?:ly)?[ -]shuffl(?:e[dr]?|ing)(?: machine)?": _says(shuffle="round"),
    r"(?:re)?shuffle[ds]? (?:after )?(?:every|each) (?:round|hand)": _says(shuffle="round"),
    rf"(?<!\.)(?:{_DEALT}:? )?({_NUMBER}) ?%(?: {_DEALT})?": _per_cent,
    rf"{_NUMBER} decks? cut(?: off)?|cuts?(?: off)? {_NUMBER} decks?": _CUT_OFF,
    rf"(?:1/[234]|2/3|3/4) (?:of a )?deck(?: {_DEALT})?": _CUT_OFF,
    rf"(?:1/2|2/[468]|4/[68]|6/8)[ -]decks?(?! {_DEALT})": Meaning(
        fault="may be two sizes of shoe, or how much is dealt. Give one size, and a depth as 75%."
    ),
    # The dealer
    rf"{_DEALER}(?:hits?|draws?) {_SOFT_17}|soft 17: hits?": _says(soft17="hit"),
    rf"{_DEALER}(?:stands?|stays?) {_SOFT_17}|soft 17: stands?": _says(soft17="stand"),
    rf"{_DEALER}(?:does not|doesn't|not|never) hits? {_SOFT_17}": _says(soft17="stand"),
    rf"{_DEALER}(?:stands?|stays?) on (?:all |any )?17'?s?{_OR_MORE}": _says(soft17="stand"),
    rf"{_DEALER}(?:stands?|stays?) on (?:all |a )?hard 17'?s?{_OR_MORE}": _NOTHING,
    rf"{_DEALER}(?:hits?|draws?)(?: to| on)? 16(?: (?:or|and) (?:less|below|under))?": _NOTHING,
    rf"{_DEALER}(?:peeks?|checks?)(?: for {_BLACKJACK})?": _says(peek="yes"),
    rf"no[ -]?peek|{_DEALER}(?:does not|doesn't) peek(?: for {_BLACKJACK})?": _NO_HOLE_CARD,
    rf"{_DEALER}(?:european |takes |has )?no[ -]hole[ -]?card": _NO_HOLE_CARD,
    rf"{_DEALER}(?:does not|doesn't) take a hole card|hole card: no(?! \w)": _NO_HOLE_CARD,
    r"original bets? only": _OBO,
    # What a blackjack and insurance pay
    rf"insurance(?:(?: is)? {_ALLOWED})?{_GAP}{_TWO_TO_ONE}": _says(insurance="yes"),
    rf"{_TWO_TO_ONE}{_GAP}insurance(?:{_GAP}{_TWO_TO_ONE})?": _says(insurance="yes"),
    rf"insurance:? pays {_ODDS}": _CANNOT,
    r"pays 2 ?(?:to|[:/-]) ?1|2 to 1": Meaning(
        fault="may be what insurance pays, or a blackjack. Say which."
    ),
    rf"{_BLACKJACK}{_GAP}(?:always )?(?:(?:pays?|payouts?|wins?){_GAP})?{_ODDS}": _payout,
    rf"pays {_ODDS}|([1-9]) to ([125])": _payout,
    rf"{_BLACKJACK}:? (?:pays?|payouts?):? even money": _says(blackjack="1:1"),
    r"(?=3 ?\S ?2|[67] ?\S ?5|[12] ?\S ?1)(\d) ?[:/-] ?(\d)": lambda found: _payout(found)._replace(
        shorthand=True
    ),
    r"([1-9]):([1-9])": _payout,
    rf"(?:{_DEALT}:? )?({_NUMBER}) ?/ ?([1-8])(?: decks?)?(?: {_DEALT})?": _decks_dealt,
    r"(\d)[ -]?cards? charlie(?: wins)?|charlie:? (\d)": _counted("charlie", range(5, 8)),
    # Doubling
    rf"{_ON} any(?: first)?(?: 2(?: cards)?| total)": _says(double="any"),
    rf"{_ON} any(?: first)? 2 cards,? (?:including|even) after (?:a )?{_SPLIT}": _says(
        double="any", double_after_split="yes"
    ),
    rf"{_ON} 9(?:{_AND}10)?{_AND}11(?: only)?": _says(double="9-11"),
    rf"{_ON} 10{_AND}11(?: only)?": _says(double="10-11"),
    rf"{_ON} (?:[2-8](?:{_AND}\d\d?)+|11)(?: only)?|re-?doubl\w+": _CANNOT,
    rf"no {_DOUBLE}": _says(double="none"),
    # Splitting
    rf"{_MAY}{_SPLIT}(?: any)?(?: pairs?)? (?:up )?to (\d) hands": _counted("hands", range(2, 5)),
    rf"{_MAY}{_SPLIT}(?: pairs?)?(?: up to)? (\d) times?": _counted("hands", range(2, 5), more=1),
    rf"{_MAY}split(?: pairs)?(?: only)? once(?: only)?|no {_RESPLIT}": _says(hands="2"),
    rf"{_MAY}{_SPLIT} (?:up )?to ([34]) hands,? \(?(except|including) aces": lambda found: _says(
        hands=found[1], resplit_aces="no" if found[2] == "except" else "yes"
    ),
    r"no split(?:s|ting)": _says(hands="1"),
    rf"{_MAY}split any pairs?": _NOTHING,
    rf"{_MAY}{_RESPLIT} aces (?:up )?to ([34]) hands": lambda found: _says(
        resplit_aces="yes", hands=found[1]
    ),
    r"aces (?:may|can) be re-?split": _says(resplit_aces="yes"),
    r"aces (?:may not|cannot) be re-?split": _says(resplit_aces="no"),
    r"(?:aces (?:(?:may|can) be )?split|split aces)(?: only)? once(?: only)?": _says(
        resplit_aces="no"
    ),
    rf"split aces {_ONE_CARD}": _says(hit_split_aces="no"),
    rf"aces (?:may|can) be split(?: only)? once(?: only)?,? and {_ONE_CARD}": _says(
        resplit_aces="no", hit_split_aces="no"
    ),
    r"(?:only )?1 card(?: only| each)? (?:on|to)(?: each)? split aces?": _says(hit_split_aces="no"),
    # Surrender
    **_either("surrender", "late[ -]?surrender", LATE),
    r"surrender[- :=(]{1,3}late(?![ -]?surrender)": _says(surrender=LATE),
    r"surrender[- :=(]{1,3}early(?![ -]?surrender)": _EARLY,
    rf"{_MAY}(?:late )?surrender(?: {_ALLOWED})? (?:\(|for ){_HALF}": _for_half,
    rf"(?:(?:late )?surrender|insurance)(?: {_ALLOWED})?[- :(]+{_HALF}(?! {_DEALT})": Meaning(
        fault="may give what that costs, or how much is dealt. Put a comma before a depth."
    ),
    rf"early[ -]?surrender(?: is)?(?: {_ALLOWED})?": _EARLY,
    rf"early surrender(?: {_ALLOWED})?,? (?:{_TEN}|{_NOT_ACE})": _EARLY_TEN,
    rf"{_MAY}surrender(?: {_ALLOWED})?,? {_NOT_ACE}": _says(surrender="not-ace"),
    r"no surrender (?:against|vs?\.?) (?:an )?aces?": _says(surrender="not-ace"),
    # The rest of a sign
    rf"{_LIMIT}:? {_AMOUNTS}|{_AMOUNTS}(?: {_LIMIT})?": _PASSED_OVER,
    rf"{_LIMIT}:? {_FIGURE}(?: ?(?:-|to) ?{_FIGURE})?": _PASSED_OVER,
    r"no mid[ -]?shoe entry|nmse?|hand[ -]shuffled": _PASSED_OVER,
    rf"(?:{_SIDE_BETS})(?: side bets?)?(?:{_GAP}(?:pays )?\d+ ?(?:to|[:/-]) ?1)*": _PASSED_OVER,
    r"black ?jack|bj|shoe|pitch|table|game|rules|and|with|w(?=/)": _NOTHING,
}
PHRASES = [(re.compile(rf"(?:{each})(?![^\W_])"), meant) for each, meant in _PHRASES.items()]
