"""What tables' signs say, in English and in shorthand, and what each phrase means.

A pattern is matched against lower-case text with single spaces, its number words in digits.
"""

import re

from game.engine import sign_meanings as means
from game.engine.free_bet import FreeBet
from game.engine.rule_values import CHARLIES, DECKS
from game.engine.shorthand import LATE, WORDS
from game.engine.sign_asides import ASIDES, GAP, TO
from game.engine.sign_meanings import (
    CANNOT,
    FREE_BET,
    GAME,
    HARD_17,
    NOTHING,
    SPANISH,
    Meaning,
    Reader,
    says,
)
from game.engine.spanish import Spanish21

_MAY = r"(?:(?:you |players? )?(?:may|can) )?"
_ALLOWED = r"(?:allowed|permitted|available|offered|ok)"
_MAY_NOT = r"(?:you |players? )?(?:may not|cannot|can not|can'?t)"
_DEALER = r"(?:(?:the )?(?:dealers?|house|bank|croupier) )?(?:must |will |always )?"
_SOFT_17 = r"(?:on |to )?(?:a |all |any )?soft[ -]?17'?s?"
_OR_MORE = r"(?: (?:or|and) (?:more|above|higher|over))?"
_DOUBLE = r"(?:double(?:[ -]?downs?)?|doubling(?: down)?|doubles)"
_MAY_DOUBLE = rf"{_MAY}(?:only )?{_DOUBLE}(?: is)?(?: {_ALLOWED})?"
_ON = rf"{_MAY_DOUBLE}(?: only)?(?: on)?:?(?: hard)?(?: totals of)?"
_SPLIT = r"(?:re-?)?split(?:s|ting)?"
_RESPLIT = r"re-?split(?:s|ting)?"
_ACES_RESPLIT = r"aces (?:may|can) be re-?split"
_BLACKJACK = r"(?:all |a )?(?:black ?jacks?|bjs?|naturals?)"
_ODDS = rf"([1-9]){TO}([125])"
_TWO_TO_ONE = rf"(?:pays )?2{TO}1"
_AND = r"(?: ?[,/&-] ?(?:and |or )?| (?:and|or|to|through|thru) | )"
_NUMBER = r"\d+(?:[.,]\d+)?"
_DEALT = r"(?:pen(?:etration)?|(?:of the shoe )?(?:is )?dealt)"
_TEN = r"(?:against|vs?\.?|on) (?:a |the dealer's )?10s?"
_HALF = r"(?:50 ?%|1/2|half)(?: (?:of )?(?:your|the) bet)?"
_NOT_ACE = (
    r"(?:(?:except|but not|not) (?:against|vs?\.?|on)|against any (?:up ?)?card (?:but|except)) "
    r"(?:an |a dealer's )?aces?"
)
_PLAYED_WITH = r"(?<! \.)(?<!^\.)(?:(?:(?:the )?game is )?(?:played|dealt) (?:with|from) )?"
_OF_CARDS = r"(?: of (?:52 )?(?:playing )?cards)?(?:(?: are| is)? used)?"
_SHUFFLED = r"(?:(?:the )?(?:cards are|decks are|shoe is|deck is) )?(?:re-?)?shuffle[ds]?"
_SOFT_17_LABEL = rf"{_DEALER}(?:hits or stands )?{_SOFT_17}(?::| -)?"
_PEEKS = rf"(?:peeks?|checks?)(?: for {_BLACKJACK})?"
_SHOWING = r"(?:on|with|when (?:the )?dealer shows|when showing) (?:an? )?"
_ACE_OR_TEN = rf"(?:aces?{_AND}(?:a )?(?:10s?|tens)|(?:10s?|tens){_AND}(?:an )?aces?)"
_ALL_PLAYED = r"all players have (?:finished|played|acted)"
_LOSES = r"(?:you |players? )?loses? "
_TO_A_BLACKJACK = rf"(?:to|against) (?:a |the )?dealer(?:'s)? {_BLACKJACK}"
_AGAIN = r"(?P<again>re-?)?split(?:s|ting)?(?: pairs?)?:?(?: up to| only)?"
_TIMES = r"(?P<times>\d(?= time)|once|twice)(?: times?)?"
_IN_ALL = r",? \(?(?:for a total of |to make |making |up to )?(?P<hands>\d) hands"
_SUITED = r"(mixed|(?:in |of )?(?:1|the same|same) suit|suited|(?:in |of )?spade[ds])(?: suits?)?"
_ONE_CARD = r"(?:(?:receive|get) )?(?:only )?(?:1|(?:a )?single) card(?: each)?(?: only)?"
_ANY_PAIR = r"on (?:all|any) pairs?"
_TENS = r"(?:10'?s|tens|10-10|10[ -]value(?: cards)?)"
_BUT_TENS = rf",? \(?(?:except|excluding|but not) (?:of )?{_TENS}"
_THREE = r"(?:6[-, ]?7[-, ]?8|7[-, ]?7[-, ]?7)"
_PAYS = rf"(?: bonus)?:?(?: pays?)? {_ODDS}"
# What a sign may allow or forbid, and the rule that each is.
_THINGS = {
    "insurance": "insurance",
    "even_money": "even money",
    "double_after_split": rf"{_DOUBLE}(?: {_ALLOWED})? after (?:a )?{_SPLIT}",
    "resplit_aces": rf"{_RESPLIT} (?:of |on )?aces",
    "hit_split_aces": r"(?:hit(?:ting)?|draw(?:ing)?)(?: on| to)? split aces",
    "surrender": "surrender(?: rule)?",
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
_ITEM = rf"(?:{_THING}|{_SPLIT}|{_DOUBLE}|early surrender|es|surr?|sr|side bets|mid-?shoe entry)"
_ALSO = r"(?: and | ?& ?)"
_THEN_DENIED = rf"(?:(?: is| are)? not {_ALLOWED}| ?[:=] ?no)"
# Where a slash comes before a list too, slashes only part the rules.
_NO_SLASH = r"(?<!/)(?<!/ )"
_ANSWER_ENDS = r"$| ?[,;.|¶]| [\w -]+[:=?]"
_DENIED = rf"(?:no|{_MAY_NOT}) {_ITEM}(?: n?or {_ITEM})?"


def _either(key: str, thing: str, yes: str = "yes") -> dict[str, Meaning]:
    """A thing that a table allows, or does not."""
    denied = rf"no {thing}(?: {_ALLOWED})?|{thing}(?: is| are)? not {_ALLOWED}"
    return {
        rf"{_MAY}{thing}(?:(?: is| are)? {_ALLOWED})?": Meaning({key: yes}),
        rf"{denied}|{_MAY_NOT} {thing}": Meaning({key: "no"}),
    }


def _neither(found: re.Match[str]) -> Meaning:
    items = re.findall(rf"\b{_THING}\b", found[0])
    named = (key for key, thing in _LISTED.items() for each in items if re.fullmatch(thing, each))
    return Meaning(dict.fromkeys(named, "no"), shorthand=any(each in WORDS for each in items))


_DECKS, _HANDS = means.counted("decks", DECKS), means.counted("hands", means.SPLIT_HANDS)

# Where two match, the longer counts, and of equals the first.
_PHRASES: dict[str, Meaning | Reader] = {
    **{
        re.sub(r"^(no(?=..)|[hs](?=17)|\d(?=d))", r"\1[ -]?", word): means.in_shorthand(word)
        for word in WORDS
    },
    r"d(9|10)-11": lambda found: means.in_shorthand(f"d{found[1]}"),
    r"d(?:[2-8]|11)(?:-11)?|da[3-9n]|rda|o?bb\+1|obbo|spl[4-9]|sp[5-9]|nsa": CANNOT,
    r"ro[5-7]|(?:9|\d\d)d": CANNOT,
    r"even money(?! ?[:=?])": Meaning(
        fault="may be what a blackjack pays, or the offer against an ace. "
        "Write “blackjack pays even money”, or “even money offered”."
    ),
    rf"insurance(?:{_ALSO}|, | ?/ ?)even money(?: {_ALLOWED})?": says(
        insurance="yes", even_money="yes"
    ),
    **{said: meant for each in _THINGS.items() for said, meant in _either(*each).items()},
    rf"no {_THING}(?:, {_THING})*,? n?or {_THING}": _neither,
    rf"{_THING}{_ALSO}{_THING} are not {_ALLOWED}": _neither,
    rf"no {_RESPLIT} n?or {_THINGS['hit_split_aces']}": says(
        resplit_aces="no", hit_split_aces="no"
    ),
    rf"{_DENIED}{_ALSO}{_ITEM}(?! (?:is )?{_ALLOWED})": means.ONE_OR_BOTH,
    rf"{_NO_SLASH}{_DENIED} ?/ ?{_ITEM}(?! (?:is )?{_ALLOWED})": means.ONE_OR_BOTH,
    rf"{_ITEM}(?:{_ALSO}| or ){_ITEM}{_THEN_DENIED}": means.ONE_OR_BOTH,
    rf"{_NO_SLASH}{_ITEM}(?: ?/ ?{_ITEM})+{_THEN_DENIED}": means.ONE_OR_BOTH,
    rf"(?:{_ITEM}, )+{_ITEM},?(?:{_ALSO}| or ){_ITEM}{_THEN_DENIED}": means.ALL_OR_LAST,
    rf"(?:{_ITEM}, )+{_ITEM} are not {_ALLOWED}": means.ALL_OR_LAST,
    rf"(?:csm|early surrender|(?:\d[ -]card )?charlie) ?[:=?] ?no(?={_ANSWER_ENDS})": NOTHING,
    rf"insurance(?: is)?(?: {_ALLOWED})? {_SHOWING}ace": says(insurance="yes"),
    # The relatives
    r"spanish(?: ?21|(?! rules))|sp21": Meaning({GAME: Spanish21.key}),
    rf"(?:player(?:'s)? )?(?:21|{_BLACKJACK}) always wins|(?:{_DOUBLE} )?rescue": SPANISH,
    r"player(?:'s)? (21|blackjack) (?:always )?beats (?:the )?dealer(?:'s)? \1": SPANISH,
    rf"{_ON} any number of cards|48[ -]card decks?|no 10'?s": SPANISH,
    r"(?:all )?(?:the )?(?:tens|10'?s) (?:are )?removed": SPANISH,
    r"([1-8]) 48[ -]card decks": lambda found: SPANISH._replace(rules={"decks": found[1]}),
    rf"([5-7])(?:\+| or more)?[ -]?cards?(?: or more)? 21{_PAYS}": means.long_21,
    rf"(?:{_SUITED} )?{_THREE}(?:{_AND}{_THREE})?(?: {_SUITED})?{_PAYS}": means.three_card_bonus,
    r"super bonus|envy bonus": CANNOT,
    r"free[ -]?bet": Meaning({GAME: FreeBet.key}),
    rf"{_DEALER}(?:push(?:es)?(?: on)? 22|22 (?:is a )?push(?:es)?)": FREE_BET,
    rf"free {_DOUBLE}(?: on(?: hard)? 9(?:{_AND}10)?{_AND}11)?": FREE_BET,
    rf"free {_SPLIT}(?:(?: {_ANY_PAIR})?{_BUT_TENS})?": FREE_BET,
    rf"free {_SPLIT} {_ANY_PAIR}": Meaning(
        fault="may include tens, which Upcard never splits free. If it does not, add “except 10s”."
    ),
    # The shoe
    rf"{_PLAYED_WITH}(\d\d?)(?: standard)?(?: 52[ -]card)?[ -]?(?:decks?|dk){_OF_CARDS}": _DECKS,
    rf"(?:number of )?decks?{_OF_CARDS}(?::| [-|])? ?(\d\d?)": _DECKS,
    r"single[ -]?deck": says(decks="1"),
    r"double[ -]?deck": says(decks="2"),
    r"continuous(?:ly)?[ -]shuffl(?:e[dr]?|ing)(?: machine)?": says(shuffle="round"),
    rf"{_SHUFFLED} (?:after |before )?(?:every|each) (?:round|hand)": says(shuffle="round"),
    r"auto(?:matic)?[ -]?shuffler|shuffl(?:e|ing) machine": Meaning(
        fault="may shuffle after every round, or only between shoes. "
        "Write “continuous shuffler” for the first, or take it out."
    ),
    rf"(?<!\.)(?:{_DEALT}:? )?({_NUMBER}) ?%(?: {_DEALT})?": means.per_cent,
    rf"{_NUMBER} decks? cut(?: off)?|cuts?(?: off)? {_NUMBER} decks?": means.CUT_OFF,
    rf"(?:1/[234]|2/3|3/4) (?:of a )?deck(?: {_DEALT})?": means.CUT_OFF,
    rf"(?:1/2|2/[468]|4/[68]|6/8)[ -]decks?(?! {_DEALT})": Meaning(
        fault="may be two sizes of shoe, or how much is dealt. Give one size, and a depth as 75%."
    ),
    # The dealer
    rf"{_DEALER}(?:hits?|draws?) {_SOFT_17}|{_SOFT_17_LABEL} hits?": says(soft17="hit"),
    rf"{_DEALER}(?:stands?|stays?) {_SOFT_17}|{_SOFT_17_LABEL} stands?": says(soft17="stand"),
    rf"{_DEALER}(?:does not|doesn'?t|not|never) hits? {_SOFT_17}": says(soft17="stand"),
    rf"{_DEALER}(?:stands?|stays?) (?:on )?(?:all |any )?17'?s?{_OR_MORE}": says(soft17="stand"),
    rf"{_DEALER}(?:stands?|stays?) on (?:all |a )?hard 17'?s?{_OR_MORE}": Meaning(
        {HARD_17: "stand"}
    ),
    rf"{_DEALER}stands? on (?:both )?(?:hard and soft|soft and hard) 17'?s?": says(soft17="stand"),
    rf"{_DEALER}stands? on 17,?(?: and| but)? (?:must )?hits? {_SOFT_17}": says(soft17="hit"),
    rf"{_DEALER}stands? on hard 17 and soft 18{_OR_MORE}": says(soft17="hit"),
    rf"{_DEALER}(?:hits?|draws?)(?: to| on)? 16 and {_SOFT_17}": says(soft17="hit"),
    rf"{_DEALER}(?:hits?|draws?)(?: to| on)? 16(?: (?:or|and) (?:less|below|under))?": NOTHING,
    rf"{_DEALER}{_PEEKS}": says(peek="yes"),
    rf"{_DEALER}{_PEEKS} {_SHOWING}{_ACE_OR_TEN}": says(peek="yes"),
    rf"no[ -]?peek|{_DEALER}(?:does not|doesn'?t) {_PEEKS}": means.NO_HOLE_CARD,
    rf"{_DEALER}(?:european |takes |has )?no[ -]hole[ -]?card": means.NO_HOLE_CARD,
    rf"{_DEALER}(?:does not|doesn'?t) take a hole card|hole card: no(?! \w)": means.NO_HOLE_CARD,
    rf"{_DEALER}(?:does not take a|takes no) second card until {_ALL_PLAYED}": means.NO_HOLE_CARD,
    rf"{_LOSES}all (?:bets|doubles and splits) {_TO_A_BLACKJACK}": says(peek="no"),
    r"original bets? only": means.OBO,
    rf"(?:{_LOSES})?only (?:the )?original bets?(?: (?:is )?lost)? {_TO_A_BLACKJACK}": means.OBO,
    # What a blackjack and insurance pay
    rf"insurance(?:(?: is)? {_ALLOWED})?{GAP}{_TWO_TO_ONE}": says(insurance="yes"),
    rf"{_TWO_TO_ONE}{GAP}insurance(?:{GAP}{_TWO_TO_ONE})?": says(insurance="yes"),
    rf"insurance:? pays {_ODDS}": CANNOT,
    rf"(?:pays|payout:?) 2{TO}1|2 ?to ?1": means.or_paid_on("insurance", "2:1"),
    rf"(?:pays|payout:?) 1{TO}1": means.or_paid_on("any win", "1:1"),
    rf"{_BLACKJACK}{GAP}{_TWO_TO_ONE}[- •]{{1,3}}insurance": Meaning(
        fault=means.or_paid_on("insurance", "2:1").fault
    ),
    rf"{_BLACKJACK}{GAP}(?:always )?(?:(?:pays?|payouts?|wins?){GAP})?{_ODDS}": means.payout,
    rf"([12]) ?(?:to|:) ?(1) {_BLACKJACK}(?=$|[,.;/])": lambda found: means.payout(found)._replace(
        shorthand=":" in found[0]
    ),
    rf"(?:pays|payout:?) {_ODDS}|([1-9]) ?to ?([125])": means.loose_odds,
    rf"{_BLACKJACK}:? (?:pays?|payouts?):? even money": says(blackjack="1:1"),
    r"(?=3 ?\S ?2|[67] ?\S ?5|[12] ?\S ?1)(\d) ?[:/-] ?(\d)": lambda found: means.loose_odds(
        found
    )._replace(shorthand=True),
    r"([1-9]):([1-9])": means.loose_odds,
    rf"(?:{_DEALT}:? )?({_NUMBER}) ?/ ?([1-8])(?: decks?)?(?: {_DEALT})?": means.decks_dealt,
    r"(\d)[ -]?cards? charlie(?: rule| wins(?: automatically)?)?|charlie:? (\d)": means.counted(
        "charlie", CHARLIES
    ),
    rf"\d[ -]?cards? charlie[ :=(]{{1,2}}3{TO}2(?! {_BLACKJACK}(?! pay))": Meaning(
        fault="may give what a Charlie pays, or a blackjack. Put a comma before a blackjack’s odds."
    ),
    # Doubling
    rf"{_ON} any(?: first)?(?: 2(?:(?: initial)? cards)?| total)": says(double="any"),
    rf"{_ON} any(?: first)? 2 cards,? (?:including|even) after (?:a )?{_SPLIT}": says(
        double="any", double_after_split="yes"
    ),
    rf"{_ON} 9(?:{_AND}10)?{_AND}11(?: only)?": says(double="9-11"),
    rf"{_ON} 10{_AND}11(?: only)?": says(double="10-11"),
    rf"{_ON} (?:[2-8](?:{_AND}\d\d?)+|11)(?: only)?|re-?doubl\w+": CANNOT,
    rf"no {_DOUBLE}": says(double="none"),
    # Splitting
    rf"{_MAY}{_SPLIT}(?: any)?(?: pairs?)? (?:up )?to:? (\d) hands": _HANDS,
    rf"(?:other )?pairs (?:(?:may|can) be {_SPLIT} )?(?:up )?to (\d) hands": _HANDS,
    rf"{_MAY}{_SPLIT} to ([34])(?! ?[:/%]|-\d)|max(?:imum)? split hands:? (\d)": _HANDS,
    rf"{_MAY}{_AGAIN} {_TIMES}(?: only)?(?:{_IN_ALL})?": means.splits,
    rf"no {_RESPLIT}|{_RESPLIT}(?: is| are)? not {_ALLOWED}": says(hands="2"),
    rf"{_RESPLIT} ?[:=?] ?no(?={_ANSWER_ENDS})": says(hands="2"),
    r"only 1 split(?: per hand)?|1 split (?:per hand|only)": says(hands="2"),
    rf"{_MAY}{_SPLIT} (?:up )?to ([34]) hands,? \(?(except|including) aces": lambda found: says(
        hands=found[1], resplit_aces="no" if found[2] == "except" else "yes"
    ),
    r"no split(?:s|ting)": says(hands="1"),
    rf"{_MAY}split any pairs?": NOTHING,
    rf"{_MAY}split (?:any )?(?:2 )?(?:initial )?cards of (?:equal|the same) value": says(
        pairs="value"
    ),
    r"unlike (?:tens|10[ -]value cards) (?:may|can) be split": says(pairs="value"),
    r"only (?:identical cards|cards of the same rank) (?:may|can) be split": says(pairs="rank"),
    rf"(?:{_MAY}{_RESPLIT} aces|{_ACES_RESPLIT}) (?:up )?to ([34]) hands": means.aces_to,
    _ACES_RESPLIT: says(resplit_aces="yes"),
    r"(?:split )?aces (?:may not|cannot|can'?t) be re-?split": says(resplit_aces="no"),
    r"split aces (?:may not|cannot|can'?t) be hit": says(hit_split_aces="no"),
    r"(?:aces(?: (?:(?:may|can) be )?split)?|split aces)(?: only)? once(?: only)?": says(
        resplit_aces="no"
    ),
    rf"split aces:? {_ONE_CARD}": says(hit_split_aces="no"),
    rf"aces (?:may|can) be split(?: only)? once(?: only)?,? and {_ONE_CARD}": says(
        resplit_aces="no", hit_split_aces="no"
    ),
    rf"{_ONE_CARD}(?: each)? (?:on|to) (?:each|split|each split) aces?": says(hit_split_aces="no"),
    # Surrender
    **_either("surrender", "late[ -]?surrender", LATE),
    r"surrender(?: rule)?[- :=(]{1,3}late(?![ -]?surrender)": says(surrender=LATE),
    r"surrender(?: rule)?[- :=(]{1,3}early(?![ -]?surrender)": means.EARLY_SURRENDER,
    rf"{_MAY}(?:late )?surrender(?: {_ALLOWED})? (?:\(|for ){_HALF}": means.for_half,
    rf"(?:(?:late )?surrender|insurance)(?: {_ALLOWED})?[- :(]+{_HALF}(?! {_DEALT})": Meaning(
        fault="may give what that costs, or how much is dealt. Put a comma before a depth."
    ),
    rf"early[ -]?surrender(?: is)?(?: {_ALLOWED})?": means.EARLY_SURRENDER,
    rf"early surrender(?: {_ALLOWED})?,? (?:{_TEN}|{_NOT_ACE})": means.EARLY_TEN,
    rf"{_MAY}surrender(?: {_ALLOWED})?,? {_NOT_ACE}": says(surrender="not-ace"),
    rf"{_MAY}surrender(?: {_ALLOWED})? after {_DEALER}{_PEEKS}": says(surrender=LATE, peek="yes"),
    r"surr?|sr": Meaning({"surrender": "yes"}, shorthand=True),
    r"no surrender (?:against|vs?\.?) (?:an )?aces?": says(surrender="not-ace"),
    **ASIDES,
}
PHRASES = [(re.compile(rf"(?:{each})(?![^\W_])"), meant) for each, meant in _PHRASES.items()]
