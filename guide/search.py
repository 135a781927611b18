"""Search across the guide, with SQLite's full-text index held in memory."""

import re
import sqlite3
from contextlib import closing
from difflib import get_close_matches
from functools import cache
from html import unescape
from itertools import pairwise
from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString

from game.engine.notation import plain
from game.engine.rules import STANDARD
from game.responses import address
from guide.chapters import CHAPTERS, Chapter
from guide.pages import chapter_text
from guide.search_words import _PAGES, OTHER_WORDS
from guide.typesetting import HEADING

_NOT_PROSE = re.compile(r"<(section|figure|table|aside|svg)\b.*?</\1>")
_INLINE_TAG = re.compile(r"</?(?:a|b|em|dfn|cite|i|q|strong)\b[^>]*>")
_TAG = re.compile(r"<[^>]+>")

LONGEST_QUERY = 200
MOST_WORDS = 30
MOST_RESULTS = 20

_WORD = re.compile(r"[^\W_]+")
# The index's stemmer takes these for another word than "tie".
_TIES = re.compile(r"\b(?:ties|tied|tying)\b")
_LITTLE_WORD = re.compile(
    "an?|about|and|are|at|be|can|did|do|does|for|get|happens?|how|i|if|in|is|it|me|means?|much|my"
    "|of|on|or|s|should|site|t|the|there|this|to|was|we|what|when|where|which|why|will|with|you|your"
    "|am|as|by|from|got|has|have|its|so|that"
)
_CREATE = """create virtual table passage using fts5(
    chapter, heading, address unindexed, text, also, tokenize = 'porter unicode61')"""
_INSERT = "insert into passage values (?, ?, ?, ?, ?)"
_SELECT = """select chapter, heading, address, snippet(passage, 3, char(1), char(2), '…', 32)
    from passage where passage match ?
    order by lower(heading) = ? desc, bm25(passage, 2, 12, 0, 1, 12) limit ?"""


class Passage(NamedTuple):
    chapter: str
    heading: str
    address: str
    text: str


class Result(NamedTuple):
    chapter: str
    heading: str
    address: str
    extract: SafeString


class Found(NamedTuple):
    """`instead` is what was looked for, if that is a respelling of what was typed."""

    results: list[Result]
    instead: str = ""


class Index(NamedTuple):
    """The database is kept as bytes, since a connection may not cross a fork or a thread."""

    database: bytes
    words: frozenset[str]


def passages(chapter: Chapter, html: str) -> list[Passage]:
    opening, *rest = HEADING.split(_NOT_PROSE.sub(" ", html))
    found = [Passage("", chapter.title, chapter.path, f"{chapter.summary} {_plain(opening)}")]
    for anchor, heading, text in zip(rest[1::4], rest[2::4], rest[3::4], strict=True):
        address = f"{chapter.path}#{anchor}"
        found.append(Passage(chapter.title, _plain(heading), address, _plain(text)))
    return [passage for passage in found if passage.text]


def find(query: str) -> Found:
    """No word is required, since a question has some that its answer lacks."""
    typed = _WORD.findall(_TIES.sub("tie", plain(query).lower()))[:MOST_WORDS]
    words = [word for word in typed if not _LITTLE_WORD.fullmatch(word)] or typed
    if not words:
        return Found([])
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(index().database)
        spelt = [word if _matches(database, [word]) else _respelt(word) for word in words]
        # "When to split" asks for advice, where "split" alone asks what it is.
        asking = [word for word in ("when", "why") if word in typed]
        phrases = [" ".join(pair) for pair in pairwise(typed) if set(pair) & set(words)]
        results = _matches(database, spelt + asking + phrases, heading=" ".join(asking + spelt))
    return Found(results, "" if spelt == words else " ".join(spelt))


@cache
def index() -> Index:
    # A chapter may leave out figures that are too slow to work out as the server starts.
    texts = {each: chapter_text(each, STANDARD, done={"for_search": True}) for each in CHAPTERS}
    found = [row for each, text in texts.items() for row in passages(each, text)]
    rows = [*((row, other_words(row)) for row in found), *other_pages()]
    said = " ".join(f"{row.heading} {row.text} {also}" for row, also in rows)
    words = _WORD.findall(said.lower())
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(_CREATE)
        database.executemany(_INSERT, [(*row, also) for row, also in rows])
        database.commit()
        return Index(database.serialize(), frozenset(words))


# fmt: on


def other_words(passage: Passage) -> str:
    return OTHER_WORDS.get(
        passage.address.removeprefix(address("guide:index")).replace("/", ""), ""
    )


def other_pages() -> list[tuple[Passage, str]]:
    return [(Passage("", title, address(route), text), also) for route, title, text, also in _PAGES]


def _plain(html: str) -> str:
    return " ".join(unescape(_TAG.sub(" ", _INLINE_TAG.sub("", html))).split())


def _matches(database: sqlite3.Connection, terms: list[str], heading: str = "") -> list[Result]:
    # Quoted, a word is never taken for one of the index's own operators.
    wanted = " OR ".join(f'"{term}"' for term in terms)
    rows = database.execute(_SELECT, (wanted, heading, MOST_RESULTS))
    return [Result(chapter, heading, at, _marked(text)) for chapter, heading, at, text in rows]


def _respelt(word: str) -> str:
    """A word of the guide that this one begins, or nearly is."""
    known = index().words
    begun = sorted(each for each in known if len(word) > 3 and each.startswith(word))
    return next(iter(begun or get_close_matches(word, known, n=1, cutoff=0.8)), word)


def _marked(extract: str) -> SafeString:
    return SafeString(escape(extract).replace("\1", "<mark>").replace("\2", "</mark>"))
