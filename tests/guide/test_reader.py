"""Whose rules a page follows, and that a kept page is never the wrong one."""

import gzip

import pytest
from django.contrib import messages
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpResponse

from game.accounts.models import Session, User
from game.engine.rules import TOUGH
from guide import pages
from tests.guide.reading import EVERY_PAGE, PAGES, read, soup, words
from tests.support.visitor import fields

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("empty_cache")]

DEALER = "/guide/dealer/"


def rules_of(page):
    return words(page.select_one(".rules-picker summary b")).removesuffix(" rules")


def test_reading_sets_no_session_and_no_cookie(client):
    for path in (*EVERY_PAGE, f"{DEALER}?example=dealer-17&moves=stand", "/guide/learn/?hands=hit"):
        response = client.get(path)
        assert (response.status_code, len(response.cookies)) == (200, 0), path
    assert not Session.objects.exists()


def test_the_rules_are_the_readers_own_unless_the_address_names_others(visitor):
    assert rules_of(visitor.open("/play/?rules=home").open(DEALER).page) == "Standard"
    visitor.press("[name=choose][value=tough]")
    assert "the dealer hits soft 17" in words(visitor.open(DEALER).page)
    assert rules_of(visitor.open(f"{DEALER}?rules=home").page) == "Home game"
    assert visitor.saved.game.rules == TOUGH


@pytest.mark.parametrize("path", PAGES)
def test_chosen_rules_go_with_every_link_into_the_guide(path):
    page = read(f"{path}?rules=Tough+Dealer&decks=8")
    links = page.select("a[href^='/guide/']:not([rel=nofollow], .button)")
    assert links
    assert all("?rules=tough" in link["href"] for link in links)
    assert all(fields(form)["rules"] == "tough" for form in page.select("form[role=search]"))


def test_the_picker_makes_custom_rules(visitor):
    page = visitor.open(DEALER).press("#use-rules", peek="no").page
    assert rules_of(page) == "Custom"
    assert "the dealer does not peek" in words(page)
    assert rules_of(visitor.open(page.select_one("a[rel=next]")["href"]).page) == "Custom"


@pytest.mark.parametrize("path", [DEALER, "/guide/", "/guide/search/", "/guide/score-sheet/"])
@pytest.mark.parametrize(
    ("query", "cause"),
    [("rules=<b>", "no rule set called “<b>”"), ("decks=%00" + "9" * 5000, "decks cannot be")],
)
def test_impossible_rules_are_named_and_the_page_is_still_shown(path, query, cause):
    page = read(f"{path}?{query}", status=400)
    assert cause in words(page.select_one(".notice.error"))
    assert page.h1
    assert not read(path).select(".notice")


def test_a_second_reader_costs_no_rendering_and_no_query(
    client, monkeypatch, django_assert_num_queries
):
    first = client.get(DEALER)
    monkeypatch.delattr(pages, "render_to_string")
    with django_assert_num_queries(0):
        zipped = client.get(f"{DEALER}?utm_source=a+friend", headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(zipped.content) == first.content
    assert "Accept-Encoding" in zipped["Vary"]
    assert "private" in zipped["Cache-Control"]


def test_a_page_is_sent_again_only_if_it_has_changed(client):
    held = {"If-None-Match": client.get(DEALER)["ETag"]}
    assert client.get(DEALER, headers=held).status_code == 304
    client.post("/rules/", {"choose": "classic"})
    assert client.get(DEALER, headers=held).status_code == 200


def test_a_kept_page_has_the_readers_masthead_and_nobodys_name(client):
    assert "Sign in" in words(read(DEALER).header)
    client.force_login(User.objects.create_user("marguerite"))
    page = soup(client.get(DEALER))
    assert "Sign in" not in words(page.header)
    assert "marguerite" not in str(page)
    assert "Sign in" in words(read(DEALER).header)


def test_a_waiting_message_is_shown_once_and_to_nobody_else(client, rf):
    storage, carrier = CookieStorage(rf.get("/")), HttpResponse()
    storage.add(messages.INFO, "You are signed out.")
    storage.update(carrier)
    client.cookies.update(carrier.cookies)
    assert "You are signed out." in words(soup(client.get(DEALER)))
    assert "You are signed out." not in words(soup(client.get(DEALER)))


def test_the_cache_drops_the_page_longest_unread(client, settings, monkeypatch):
    options = {"OPTIONS": {"MAX_ENTRIES": 2, "CULL_FREQUENCY": 2}}
    settings.CACHES = settings.CACHES | {"pages": settings.CACHES["pages"] | options}
    rendered = []
    monkeypatch.setattr(pages, "_html", lambda request, *_: rendered.append(request.path) or "")
    a, b, c = "/guide/", DEALER, "/guide/faq/"
    for path in (a, b, a, c, a, b):
        client.get(path)
    assert rendered == [a, b, c, b]


def test_new_rules_count_against_the_limit_on_solving(client, settings):
    settings.SOLVES_PER_MINUTE = 3
    assert client.get("/guide/counting/?rules=tough&decks=7").status_code == 429
    assert client.get("/guide/counting/?rules=tough").status_code == 200


def test_the_guide_takes_no_posts_and_has_no_other_chapters(client):
    assert client.post(DEALER).status_code == 405
    assert client.get("/guide/poker/").status_code == 404
