"""The guide's pages, and what crawlers ask for. None touches a game."""

from pathlib import Path

from django.conf import settings
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from game.coach.course import progress
from game.coach.course.path import after_first_minutes
from game.coach.models import Milestone
from game.display.addresses import origin
from game.engine.errors import GameError
from game.engine.rules import HOME
from game.responses import Request, address, private, see_other, sent, with_form
from game.saves.storage import open_saves, read_saves
from guide import pages
from guide.chapters import BY_SLUG, CHAPTERS, Chapter
from guide.exercises import Exercise, exercise_in
from guide.figures import Figures
from guide.learn import read_game
from guide.pages import Reader, reader_of
from guide.search import LONGEST_QUERY, find

SHEET = {"players": range(7), "rounds": range(1, 21)}

for_a_day = cache_control(public=True, max_age=24 * 60 * 60)


@require_safe
def index(request: Request) -> HttpResponse:
    return pages.cached(request, reader_of(request), "guide/index.html", dict)


@require_safe
def chapter(request: Request, slug: str) -> HttpResponse:
    if slug not in BY_SLUG:
        raise Http404
    chapter, reader = BY_SLUG[slug], reader_of(request)
    if request.GET and not reader.complaint:
        try:
            if exercise := exercise_in(request, reader.rules_for(chapter.game)):
                return _exercised(request, chapter, reader, exercise)
        except GameError as error:
            reader = reader._replace(complaint=str(error))

    def context() -> pages.Context:
        text = pages.chapter_text(chapter, reader.rules, request, own=reader.own)
        return pages.chapter_context(chapter, text)

    return pages.cached(request, reader, "guide/chapter.html", context)


def _exercised(
    request: Request, chapter: Chapter, reader: Reader, exercise: Exercise
) -> HttpResponse:
    """The exercise alone for htmx; otherwise its whole chapter, with the exercise as it now is."""
    if request.htmx:
        around = {
            "chapter": chapter,
            "rules": reader.rules_for(chapter.game),
            "asked": reader.rules,
        }
        html = render_to_string(exercise.template, around | exercise.context)
        return HttpResponse(html, headers={"Vary": "HX-Request"})
    text = pages.chapter_text(chapter, reader.rules, request, exercise.done, reader.own)
    context = pages.chapter_context(chapter, text)
    return pages.uncached(request, reader, "guide/chapter.html", context)


@private
@with_form
def learn(request: Request) -> HttpResponse:
    try:
        game = read_game(sent(request).get("hands", ""))
    except GameError as error:
        context = {"game": read_game(""), "complaint": str(error)}
        return render(request, "guide/learn.html", context, status=400)
    if request.method == "POST":
        if game.over:
            with open_saves(request) as saves:
                progress.reach(saves.player(), Milestone.Name.FIRST_MINUTES)
        return see_other(address("guide:learn", query=f"hands={game.hands}"))
    onward = after_first_minutes(read_saves(request), request) if game.over else None
    # Here `hands` is no rule, so once it is in the address the reader's own rules count.
    own_chapter = reader_of(request).own_chapter if game.over or not game.hands else None
    shown = {"game": game, "next": onward, "own_chapter": own_chapter}
    return render(request, "guide/learn.html", shown)


@require_safe
def score_sheet(request: Request) -> HttpResponse:
    reader = reader_of(request)
    if not (reader.named or reader.has_chosen):
        reader = reader._replace(rules=HOME)

    def context() -> pages.Context:
        return {**SHEET, "figures": Figures(reader.rules.or_blackjack, request)}

    return pages.cached(request, reader, "guide/score_sheet.html", context)


@require_safe
def search(request: Request) -> HttpResponse:
    query = " ".join(request.GET.get("q", "").replace("\0", " ").split())[:LONGEST_QUERY]
    context = {"query": query, "found": find(query)}
    return pages.uncached(request, reader_of(request), "guide/search.html", context)


@require_safe
@for_a_day
def sitemap(request: Request) -> HttpResponse:
    text = render_to_string("guide/sitemap.xml", {"site": origin(request), "chapters": CHAPTERS})
    return HttpResponse(text, content_type="application/xml; charset=utf-8")


@require_safe
@for_a_day
def robots(request: Request) -> HttpResponse:
    text = render_to_string("guide/robots.txt", {"site": origin(request)})
    return HttpResponse(text, content_type="text/plain; charset=utf-8")


@require_safe
@for_a_day
def favicon(request: Request) -> HttpResponse:
    icon = Path(settings.ASSETS, "static", "img", "favicon.ico")
    return HttpResponse(icon.read_bytes(), content_type="image/x-icon")
