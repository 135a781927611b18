"""Put a page of the guide together, and keep it for the next reader like this one."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from game.engine.moves import Move
from game.engine.rules import READY_MADE, Rules
from game.felt.rulebook import rule_lines
from guide import typesetting
from guide.addresses import origin
from guide.chapters import CHAPTERS, Chapter
from guide.figures import Figures
from guide.reader import Reader
from guide.shelf import Shelf

Context = dict[str, Any]

_shelf = Shelf()


def chapter_text(
    chapter: Chapter,
    rules: Rules,
    request: HttpRequest | None = None,
    moves: dict[str, tuple[Move, ...]] | None = None,
) -> str:
    """`moves` has those made so far in any of the chapter's examples."""
    figures = Figures(rules, request)
    context = {"chapter": chapter, "rules": rules, "figures": figures, "moves": moves or {}}
    return render_to_string(chapter.template, context)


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


def kept(
    request: HttpRequest, reader: Reader, template: str, context: Callable[[], Context]
) -> HttpResponse:
    """A page that only its path and the reader's rules decide."""
    if reader.complaint or get_messages(request) or settings.DEBUG:
        return fresh(request, reader, template, context())
    key = origin(request), request.path, reader, request.user.is_authenticated
    page = _shelf.page(key, lambda: _html(request, reader, template, context()))
    return page.response(request)


def fresh(request: HttpRequest, reader: Reader, template: str, context: Context) -> HttpResponse:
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
        "rule_sets": READY_MADE.values(),
        "lines": rule_lines(reader.rules),
        "chapters": CHAPTERS,
    }
    return typesetting.carry(render_to_string(template, frame | context), reader.query)
