"""Put a page of the guide together, and keep it for the next reader like this one."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from game.advice import heavy_work
from game.display.origin import origin
from game.engine.rules import NAMED, Rules
from guide import typesetting
from guide.chapters import CHAPTERS, Chapter
from guide.figures import Figures
from guide.page_cache import PageCache
from guide.reader import Reader

Context = dict[str, Any]

_cache = PageCache()


def chapter_text(
    chapter: Chapter,
    rules: Rules,
    request: HttpRequest | None = None,
    done: Context | None = None,
) -> str:
    """`done` is what the reader has done so far in one of the chapter's exercises."""
    figures = Figures(rules, request)
    context = {"chapter": chapter, "rules": rules, "figures": figures, "moves": {}, "choices": {}}
    # The pages of the named sets are few, and stay cached. Those of other rules are without end.
    # The indices must not be refused halfway, where a template's `if` would swallow the error.
    with heavy_work.queued(only_if=rules not in NAMED.values() or chapter.slug == "counting"):
        return typesetting.unwrap(render_to_string(chapter.template, context | (done or {})))


def chapter_context(chapter: Chapter, text: str) -> Context:
    linked = text if chapter.slug == "glossary" else typesetting.link_terms(text)
    return {
        "chapter": chapter,
        "title": chapter.title,
        "description": chapter.summary,
        "headings": typesetting.headings(text),
        "text": SafeString(typesetting.link_headings(linked)),
        "playable": 'class="example"' in text,
    }


def cached(
    request: HttpRequest, reader: Reader, template: str, context: Callable[[], Context]
) -> HttpResponse:
    """A page that only its path and the reader's rules decide."""
    if reader.complaint or get_messages(request) or settings.DEBUG:
        return uncached(request, reader, template, context())
    key = origin(request), request.path, reader, request.user.is_authenticated
    page = _cache.page(key, lambda: _html(request, reader, template, context()))
    return page.response(request)


def uncached(request: HttpRequest, reader: Reader, template: str, context: Context) -> HttpResponse:
    html = _html(request, reader, template, context | {"messages": get_messages(request)})
    headers = {"Cache-Control": "private, no-cache", "Vary": "HX-Request"}
    return HttpResponse(html, status=400 if reader.complaint else 200, headers=headers)


def _html(request: HttpRequest, reader: Reader, template: str, context: Context) -> str:
    # No context processors: the page may be kept for others, so it gets no name and no token.
    frame = {
        "request": request,
        "user": {"is_authenticated": request.user.is_authenticated},
        "reader": reader,
        "rules": reader.rules,
        "my_rules": reader.own,
        "chapters": CHAPTERS,
    }
    return typesetting.carry(render_to_string(template, frame | context), reader.query)
