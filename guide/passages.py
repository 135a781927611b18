"""A chapter cut at its headings into plain text, for the search."""

import re
from html import unescape
from typing import NamedTuple

from guide.chapters import Chapter
from guide.typesetting import HEADING

_NOT_PROSE = re.compile(r"<(section|figure|table|aside|svg)\b.*?</\1>")
_INLINE_TAG = re.compile(r"</?(?:a|b|em|dfn|cite|i|q|strong)\b[^>]*>")
_TAG = re.compile(r"<[^>]+>")


class Passage(NamedTuple):
    chapter: str
    heading: str
    address: str
    text: str


def passages(chapter: Chapter, html: str) -> list[Passage]:
    opening, *rest = HEADING.split(_NOT_PROSE.sub(" ", html))
    found = [Passage("", chapter.title, chapter.path, f"{chapter.summary} {_plain(opening)}")]
    for anchor, heading, text in zip(rest[1::4], rest[2::4], rest[3::4], strict=True):
        address = f"{chapter.path}#{anchor}"
        found.append(Passage(chapter.title, _plain(heading), address, _plain(text)))
    return [passage for passage in found if passage.text]


def _plain(html: str) -> str:
    return " ".join(unescape(_TAG.sub(" ", _INLINE_TAG.sub("", html))).split())
