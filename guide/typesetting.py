"""What is done to every chapter, so that its template can be plain HTML."""

import re
from typing import NamedTuple

from django.utils.html import escape, strip_tags
from django.utils.safestring import SafeString

# A glossary entry's anchor, and the wording that first calls for a link to it.
TERMS = {
    "basic-strategy": r"basic strategy",
    "blackjack": r"(?<=\ba )blackjack(?! (?:table|game))",
    "bust": r"bust(?:s|ing)?",
    "charlie": r"(?:\d-Card )?Charlie",
    "cut-card": r"cut card",
    "double": r"doubl(?:e|es|ing)",
    "even-money": r"even money",
    "expected-value": r"expected value",
    "fingerprint": r"fingerprint",
    "hard-hand": r"hard (?:hands?|totals?|\d+)",
    "hit": r"hit(?:s|ting)?",
    "hole-card": r"hole card",
    "house-edge": r"house edge",
    "insurance": r"insurance",
    "peek": r"peek(?:s|ed)?",
    "push": r"push(?:es)?",
    "running-count": r"running count",
    "shoe": r"shoe",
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
_HEADING = re.compile(r'<(h[23]|dt) id="([^"]+)">(.*?)</\1>')
_TAG = re.compile(r"(<[^>]+>)")
_NOT_PROSE = re.compile(r"<(/?)(?:a|b|h\d|dt|figure|table|section|aside|summary|blockquote|q)\b")
_GUIDE_LINK = re.compile(r'href="(/guide/[a-z/-]*)(?=["#])')


class Heading(NamedTuple):
    anchor: str
    title: str


def headings(html: str) -> list[Heading]:
    found = _HEADING.findall(html)
    return [Heading(anchor, strip_tags(title)) for tag, anchor, title in found if tag == "h2"]


def link_headings(html: str) -> str:
    return _HEADING.sub(r'<\1 id="\2"><a class="anchor" href="#\2">\3</a></\1>', html)


def link_terms(html: str) -> str:
    """Link each term to the glossary, where the running text first uses it."""
    linked: set[str] = set()

    def link(match: re.Match[str]) -> str:
        anchor = _ANCHORS[(match.lastindex or 0) - 1]
        if anchor in linked:
            return match[0]
        linked.add(anchor)
        return f'<a class="term" href="/guide/glossary/#{anchor}">{match[0]}</a>'

    pieces, depth = _TAG.split(html), 0
    for place, piece in enumerate(pieces):
        if tag := _NOT_PROSE.match(piece):
            depth += -1 if tag[1] else 1
        elif not depth and not piece.startswith("<"):
            pieces[place] = _TERM.sub(link, piece)
    return "".join(pieces)


def carry(html: str, query: str) -> SafeString:
    """Add a query to every link into the guide that has none."""
    suffix = escape(query)
    return SafeString(_GUIDE_LINK.sub(lambda link: link[0] + suffix, html) if query else html)
