"""What makes it a site: tags for crawlers, the sitemap, robots.txt and the error pages."""

import re
from xml.etree import ElementTree

import pytest
from django.core.exceptions import PermissionDenied
from django.template.loader import render_to_string
from django.views import defaults

from tests.guide.reading import PAGES, read, soup, words

SITE = "https://cards.example"


def meta(page, name):
    tag = page.select_one(f'meta[name="{name}"], meta[property="{name}"]')
    return tag and tag["content"]


def crawlable(robots, address):
    """By RFC 9309: the longest pattern that matches decides, and Allow wins a tie."""
    matching = [
        (len(pattern), rule == "Allow")
        for rule, pattern in re.findall(r"^(Allow|Disallow): (.+)$", robots, re.MULTILINE)
        if re.match(re.escape(pattern).replace(r"\*", ".*").replace(r"\$", "$"), address)
    ]
    return max(matching, default=(0, True))[1]


def test_every_page_has_its_own_title_description_and_address(db):
    pages = {path: read(f"{path}?rules=home") for path in (*PAGES, "/guide/learn/")}
    for path, page in pages.items():
        assert page.select_one("link[rel=canonical]")["href"] == f"http://testserver{path}"
        assert meta(page, "og:url") == f"http://testserver{path}"
        assert words(page.title) == f"{meta(page, 'og:title')} · Upcard"
        assert 40 < len(meta(page, "description")) <= 160
        assert meta(page, "robots") is None
    assert len({words(page.title) for page in pages.values()}) == len(pages)
    assert len({meta(page, "og:description") for page in pages.values()}) == len(pages)


def test_the_public_address_is_used_once_it_is_set(client, settings):
    read("/guide/")
    settings.SITE_URL = SITE
    assert meta(read("/guide/"), "og:image") == f"{SITE}/static/img/share.png"
    assert f"Sitemap: {SITE}/sitemap.xml" in client.get("/robots.txt").text


def test_one_hosts_name_is_never_served_to_another(client):
    client.get("/guide/faq/", headers={"Host": "elsewhere.example"})
    assert meta(read("/guide/faq/"), "og:url") == "http://testserver/guide/faq/"


def test_the_search_is_kept_out_of_indexes():
    page = read("/guide/search/?q=ace")
    assert meta(page, "robots") == "noindex"
    assert not page.select("link[rel=canonical]")


@pytest.mark.long
@pytest.mark.django_db
def test_the_sitemap_lists_pages_that_crawlers_may_read_and_index(client):
    robots = client.get("/robots.txt").text
    sitemap = ElementTree.fromstring(client.get("/sitemap.xml").content)
    paths = [url[0].text.removeprefix("http://testserver") for url in sitemap]
    assert {"/", "/play/", *PAGES} <= set(paths)
    for path in paths:
        assert crawlable(robots, path), path
        assert meta(read(path), "robots") is None, path


@pytest.mark.parametrize(
    "address",
    [
        "/play/hint/",
        "/play/?rules=home",
        "/review/abc/",
        "/accounts/login/",
        "/guide/search/",
        *(f"/{page}/?rules=home" for page in ("strategy", "hand", "replay", "fair", "practice")),
        "/guide/dealer/?decks=2",
    ],
)
def test_crawlers_are_kept_off_private_pages_and_combinations(client, address):
    assert not crawlable(client.get("/robots.txt").text, address)


def test_the_favicon_is_an_icon(client):
    response = client.get("/favicon.ico")
    assert (response["Content-Type"], response.content[:4]) == ("image/x-icon", b"\0\0\1\0")


def test_a_missing_page_offers_the_search():
    page = read("/no/such/<page>/", status=404)
    assert meta(page, "robots") == "noindex"
    assert page.select_one("form[role=search]")["action"] == "/guide/search/"


def test_a_refusal_does_not_repeat_its_reason(rf):
    response = defaults.permission_denied(rf.get("/"), PermissionDenied("private detail"))
    assert "Error 403" in words(soup(response))
    assert b"private detail" not in response.content


def test_a_bad_host_gets_the_page_and_not_a_second_error(client):
    response = client.get("/guide/", headers={"Host": "no such host!"})
    assert response.status_code == 400
    assert "could not be read" in words(soup(response).h1)


def test_the_page_for_a_fault_needs_no_request_and_no_database():
    assert "Error 500" in render_to_string("500.html")
