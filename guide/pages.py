"""Put a page of the guide together, and keep it for the next reader like this one."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.messages import get_messages
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.template.loader import render_to_string
from django.utils.cache import get_conditional_response
from django.utils.safestring import SafeString
from django.utils.text import compress_string

from game.advice import heavy_work
from game.display.addresses import origin
from game.engine.errors import RuleError
from game.engine.rules import NAMED, STANDARD, Rules, names_rules, read_rules
from game.engine.variant import BLACKJACK, Variant
from game.saves.storage import read_saves
from guide import typesetting
from guide.chapters import BY_RELATIVE, CHAPTERS, Chapter
from guide.figures import Figures
from guide.required_rules import rules_for

Context = dict[str, Any]

# Which page a reader gets depends on their game, so the browser must ask every time.
HEADERS = {"Cache-Control": "private, no-cache", "Vary": "Accept-Encoding, HX-Request"}


class Reader(NamedTuple):
    """Rules `named` in the address go with the reader from page to page, for their `own`."""

    rules: Rules
    own: Rules
    named: bool = False
    has_chosen: bool = False
    complaint: str = ""

    @property
    def query(self) -> str:
        return f"?{self.rules.address}" if self.rules != self.own else ""

    @property
    def own_chapter(self) -> Chapter | None:
        """For a reader of a relative, whom the rest of the guide shows blackjack."""
        return BY_RELATIVE.get(self.rules.variant)

    def rules_for(self, game: Variant) -> Rules:
        return rules_for(game, self.rules, self.own)


def chapter_text(
    chapter: Chapter,
    asked: Rules,
    request: HttpRequest | None = None,
    done: Context | None = None,
    own: Rules = STANDARD,
) -> str:
    """`done` is what the reader has done so far in one of the chapter's exercises."""
    rules = rules_for(chapter.game, asked, own)
    context: Context = {
        "chapter": chapter,
        "rules": rules,
        "asked": asked,
        "figures": Figures(rules, request),
        "moves": {},
        "choices": {},
    }
    # The pages of the named sets are few, and stay cached. Those of other rules are without end.
    # The indices must not be refused halfway, where a template's `if` would swallow the error.
    with heavy_work.queued(only_if=rules not in NAMED.values() or chapter.slug == "counting"):
        return typesetting.unwrap(render_to_string(chapter.template, context | (done or {})))


def chapter_context(chapter: Chapter, text: str) -> Context:
    linked = text if chapter.slug == "glossary" else typesetting.link_terms(text)
    return {
        "chapter": chapter,
        "headings": typesetting.headings(text),
        "text": SafeString(typesetting.link_headings(linked)),
        "playable": 'class="example"' in text,
    }


def cached(
    request: HttpRequest, reader: Reader, template: str, context: Callable[[], Context]
) -> HttpResponse:
    """A page that only its path and the reader's rules decide. It is kept compressed as well."""
    if reader.complaint or get_messages(request) or settings.DEBUG:
        return uncached(request, reader, template, context())
    key = _digest(repr((origin(request), request.path, reader, request.user.is_authenticated)))
    if not (page := caches["pages"].get(key)):
        html = _html(request, reader, template, context())
        page = html.encode(), compress_string(html.encode()), f'W/"{_digest(html)}"'
        caches["pages"].set(key, page)
    plain, zipped, etag = page
    response = HttpResponse(plain, headers=HEADERS | {"ETag": etag})
    if re_accepts_gzip.search(request.META.get("HTTP_ACCEPT_ENCODING", "")):
        response.content, response["Content-Encoding"] = zipped, "gzip"
    return get_conditional_response(request, etag, response=response) or response


def uncached(request: HttpRequest, reader: Reader, template: str, context: Context) -> HttpResponse:
    html = _html(request, reader, template, context | {"messages": get_messages(request)})
    return HttpResponse(html, status=400 if reader.complaint else 200, headers=HEADERS)


def reader_of(request: HttpRequest) -> Reader:
    saves = read_saves(request)
    reader = Reader(saves.rules, saves.rules, has_chosen=saves.chosen_rules is not None)
    if not (request.GET and names_rules(request.GET)):
        return reader
    try:
        return reader._replace(rules=read_rules(request.GET), named=True)
    except RuleError as error:
        return reader._replace(complaint=str(error))


def _html(request: HttpRequest, reader: Reader, template: str, context: Context) -> str:
    game = context["chapter"].game if "chapter" in context else BLACKJACK
    # No context processors: the page may be kept for others, so it gets no name and no token.
    frame = {
        "request": request,
        "user": {"is_authenticated": request.user.is_authenticated},
        "reader": reader,
        "rules": reader.rules_for(game),
        "my_rules": reader.own,
        "chapters": CHAPTERS,
    }
    return typesetting.carry(render_to_string(template, frame | context), reader.query)


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:32]
