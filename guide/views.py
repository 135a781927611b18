"""The guide's pages. None starts a session, and none touches the reader's game."""

from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from game.engine.errors import GameError
from game.engine.games import Kind
from game.engine.notation import read_moves
from game.engine.rules import HOME
from guide import pages, playing
from guide.chapters import BY_SLUG, Chapter
from guide.examples import example_called
from guide.figures import Figures
from guide.reader import Reader, reader_of
from guide.search import LONGEST_QUERY, find

INDEX = {
    "title": "The guide to blackjack",
    "description": "Learn blackjack from your first card to perfect play. "
    "Every figure is computed for the rules you choose, and every example can be played.",
}
SHEET = {
    "title": "Rules and score sheet",
    "description": "The rules of blackjack and a score sheet for six, to print on one page.",
}
SHEET_PLAYERS, SHEET_ROUNDS = 6, 20


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return pages.kept(request, reader_of(request), "guide/index.html", lambda: INDEX)


@require_safe
def chapter(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in BY_SLUG:
        raise Http404
    reader = reader_of(request)
    if "example" in request.GET and not reader.complaint:
        try:
            return _example_played(request, BY_SLUG[slug], reader)
        except GameError as error:
            reader = reader._replace(complaint=str(error))

    def context() -> pages.Context:
        text = pages.chapter_text(BY_SLUG[slug], reader.rules, request)
        return pages.chapter_context(BY_SLUG[slug], text)

    return pages.kept(request, reader, "guide/chapter.html", context)


@require_safe
def score_sheet(request: HttpRequest) -> HttpResponse:
    reader = reader_of(request)
    if not reader.chosen:
        reader = reader._replace(rules=HOME)

    def context() -> pages.Context:
        grid = {"players": range(SHEET_PLAYERS), "rounds": range(1, SHEET_ROUNDS + 1)}
        return SHEET | grid | {"figures": Figures(reader.rules, request)}

    return pages.kept(request, reader, "guide/score_sheet.html", context)


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    query = " ".join(request.GET.get("q", "").replace("\0", " ").split())[:LONGEST_QUERY]
    context = {"title": "Search the guide", "noindex": True, "query": query, "found": find(query)}
    return pages.fresh(request, reader_of(request), "guide/search.html", context)


def _example_played(request: HttpRequest, chapter: Chapter, reader: Reader) -> HttpResponse:
    """The example alone for htmx; otherwise its whole chapter, with the example as it now is."""
    name, moves = request.GET["example"], read_moves(request.GET.get("moves", ""))
    states = example_called(name).play(reader.rules, moves)
    if getattr(request, "htmx", False):
        play = playing.show(states, Kind.CHIPS, request, dealt=True)
        context = {"chapter": chapter, "name": name, "rules": reader.rules, "play": play}
        html = render_to_string("guide/_play.html", context)
        return HttpResponse(html, headers={"Vary": "HX-Request"})
    text = pages.chapter_text(chapter, reader.rules, request, {name: moves})
    return pages.fresh(request, reader, "guide/chapter.html", pages.chapter_context(chapter, text))
