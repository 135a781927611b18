"""What a sign says besides its rules: limits, side bets, and what holds at every table."""

from game.engine.sign_meanings import NOTHING, Meaning

# What may stand between a thing and what is said of it.
GAP = r"[- :=,•(|]{0,4}"
# What stands between the two figures of odds.
TO = r" ?(?:to|[:/-]) ?"

_FIGURE = r"\d+(?:[,. ]\d\d\d|[,.]\d\d)*k?"
_MONEY = rf"(?:(?:us|a|c)?[$€£¥₹] ?{_FIGURE}|{_FIGURE} ?[$€£¥₹])"
_LIMIT = r"(?:table )?(?:min(?:imum)?|max(?:imum)?|limits?)\.?(?: (?:bet|wager))?"
# A small number after a table's minimum begins the next rule, as in $15 / 8 decks.
_MAXIMUM = rf"{_MONEY}|(?=\d\d|\d[,. ]\d\d\d|\dk){_FIGURE}(?! ?%)"
_AMOUNTS = rf"{_MONEY}(?: ?(?:-|to|/) ?(?:{_MAXIMUM}))?"
_SIDE_BETS = (
    r"side bets?|perfect pairs|21 ?\+ ?3|match the dealer|lucky (?:ladies|lucky)|pot of gold"
    r"|royal match|buster(?: blackjack)?|top 3|super 7'?s|hot 3|trilux"
)
_SIDE_ODDS = rf"{GAP}(?:pays )?\d+{TO}1(?! (?:black ?jack|bj)(?:$|[,.;/]))"
_EDGE, _EDGE_IS = r"(?:(?:house )?edge|he)", r"-?[0-2]?[.,]\d+ ?%"
_RETURN, _RETURN_IS = r"(?:theoretical )?(?:rtp|return to player)", r"9\d(?:[.,]\d+)? ?%"
_WINS = r"(?:all )?(?:other )?(?:wins?|winning (?:hands|bets))"

_PASSED_OVER = Meaning(note="changes no move, and was passed over.")

ASIDES = {
    rf"{_LIMIT}:? {_AMOUNTS}|{_AMOUNTS}(?: {_LIMIT})?": _PASSED_OVER,
    rf"{_LIMIT}:? {_FIGURE}(?: ?(?:-|to) ?{_FIGURE})?": _PASSED_OVER,
    r"no mid[ -]?(?:shoe|deck) entry|nm(?:se?)?": _PASSED_OVER,
    r"hand[ -]?(?:shuffled|held)|asm|no csm": _PASSED_OVER,
    r"(?:you |players? )?(?:may |can )?double(?: down)? for less": _PASSED_OVER,
    rf"(?:{_SIDE_BETS})(?: side bets?)?(?: available| offered)?(?:{_SIDE_ODDS})*": _PASSED_OVER,
    r"push 22 side bet|no side bets(?=$|[,.;¶])": _PASSED_OVER,
    rf"{_EDGE}(?::| is)? {_EDGE_IS}|{_EDGE_IS} {_EDGE}": _PASSED_OVER,
    rf"{_RETURN}(?::| is)? {_RETURN_IS}|{_RETURN_IS} {_RETURN}": _PASSED_OVER,
    r"(?:all )?ties (?:push|are (?:a )?(?:push(?:es)?|stand[ -]?offs?))": NOTHING,
    r"push(?:es)?(?: game)? when hands tie": NOTHING,
    rf"{_WINS} (?:pays?|are paid)(?: at)? (?:even money|1{TO}1)": NOTHING,
    r"21 (?:on|after) (?:a )?split(?: aces?)? is not (?:a )?black ?jack": NOTHING,
    r"at this table|on this game": NOTHING,
    r"black ?jack|bj|shoe|pitch|table|game|rules|high[ -]limit|and|with|w(?=/)": NOTHING,
}
