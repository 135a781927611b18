"""What is done to every chapter, so that its template can be plain HTML."""

import re
from typing import NamedTuple

from django.utils.html import escape, strip_tags

from game.responses import address

# A glossary entry's anchor, and the wording that first calls for a link to it.
TERMS = {
    "bankroll": r"bankrolls?",
    "basic-strategy": r"basic strategy",
    "blackjack": r"(?<=\ba )blackjack(?! (?:table|game))",
    "bust": r"bust(?:s|ing)?",
    "charlie": r"(?:\d-Card )?Charlie",
    "cut-card": r"cut card",
    "double": r"doubl(?:e|es|ing)",
    "early-surrender": r"early surrender",
    "even-money": r"even money",
    "expected-value": r"expected value",
    "fingerprint": r"fingerprint",
    "free-hand": r"free hands?",
    "hard-hand": r"hard (?:hands?|totals?|\d+)",
    "hit": r"hit(?:s|ting)?",
    "hole-card": r"hole card",
    "house-edge": r"house edge",
    "insurance": r"insurance",
    "late-surrender": r"late surrender",
    "peek": r"peek(?:s|ed)?",
    "push": r"push(?:es)?",
    "rescue": r"rescue[sd]?",
    "risk-of-ruin": r"risk of ruin",
    "running-count": r"running count",
    "shoe": r"shoe",
    "side-bet": r"side bets?",
    "soft-17": r"soft 17",
    "soft-hand": r"soft (?:hands?|totals?|\d+)",
    "split": r"split(?:s|ting)?",
    "stand": r"stand(?:s|ing)?",
    "surrender": r"surrender(?:s|ed)?",
    "ten-value-card": r"ten-value cards?",
    "true-count": r"true count",
    "up-card": r"up cards?",
}

_ANCHORS = tuple(TERMS)
_TERM = re.compile(rf"\b(?:{'|'.join(f'({words})' for words in TERMS.values())})\b", re.IGNORECASE)
HEADING = re.compile(r'<(h[23]|dt) id="([^"]+)"> ?(.*?) ?</\1>')
_TAG = re.compile(r"(<[^>]+>)")
_NOT_PROSE = re.compile(r"<(/?)(?:a|b|h\d|dt|figure|table|section|aside|summary|blockquote|q)\b")
_HARD_OR_SOFT = re.compile(r"\b(?:hard|soft)\s(?=\d)", re.IGNORECASE)
_LINE_BREAK = re.compile(r" *\n[ \n]*")


class Heading(NamedTuple):
    anchor: str
    title: str


def unwrap(html: str) -> str:
    """All on one line, so that a term or a heading is found wherever its template breaks it."""
    return _LINE_BREAK.sub(" ", html)


def plain_totals(html: str) -> str:
    """“Hard 20” as “20”, for a reader who has not yet met a soft hand."""
    return _HARD_OR_SOFT.sub("", html)


def headings(html: str) -> list[Heading]:
    found = HEADING.findall(html)
    return [Heading(anchor, strip_tags(title)) for tag, anchor, title in found if tag == "h2"]


def link_headings(html: str) -> str:
    return HEADING.sub(r'<\1 id="\2"><a class="anchor" href="#\2">\3</a></\1>', html)


def link_terms(html: str) -> str:
    """Link each term to the glossary, where the running text first uses it."""
    linked: set[str] = set()
    glossary = address("guide:chapter", "glossary")

    def link(match: re.Match[str]) -> str:
        anchor = _ANCHORS[(match.lastindex or 0) - 1]
        if anchor in linked:
            return match[0]
        linked.add(anchor)
        return f'<a class="term" href="{glossary}#{anchor}">{match[0]}</a>'

    pieces, depth = _TAG.split(html), 0
    for place, piece in enumerate(pieces):
        if tag := _NOT_PROSE.match(piece):
            depth += -1 if tag[1] else 1
        elif not depth and not piece.startswith("<"):
            pieces[place] = _TERM.sub(link, piece)
    return "".join(pieces)


def carry(html: str, query: str) -> str:
    """Add a query to every link into the guide that has none."""
    into_guide = f'href="{address("guide:index")}[a-z0-9/-]*(?=["#])'
    return re.sub(into_guide, lambda link: link[0] + escape(query), html) if query else html
