"""A walk over every page: each link leads somewhere, and each anchor is there."""

from collections import Counter
from functools import cache
from urllib.parse import urldefrag, urljoin

import pytest

from guide.chapters import CHAPTERS
from guide.examples import EXAMPLES
from guide.typesetting import TERMS
from tests.guide.reading import EVERY_PAGE, PAGES, read, soup, words

pytestmark = pytest.mark.django_db

# Other pages of the site, and other sites, link to these.
PROMISED = {
    "double-split-surrender": ["double", "split", "surrender"],
    "insurance": ["even-money"],
    "dealer": ["peek", "soft-17"],
    "rule-variations": ["charlie"],
    "glossary": [*TERMS, "push", "bust", "soft-hand", "hard-hand", "shoe", "house-edge"],
}


@pytest.mark.parametrize("query", ["", "?rules=home"])
@pytest.mark.long
def test_no_link_or_anchor_is_broken(client, query):
    @cache
    def fetch(address):
        response = client.get(address, follow=True)
        assert response.status_code == 200, address
        return response

    @cache
    def ids(address):
        return {each["id"] for each in soup(fetch(address)).select("[id]")}

    addresses = set()
    for path in (*EVERY_PAGE, "/", "/play/help/"):
        for each in soup(fetch(path + query)).select("a[href], link[href], script[src]"):
            if each.get("rel") != ["canonical"]:
                addresses.add(urljoin(path + query, each.get("href") or each["src"]))
    assert len(addresses) > 200
    for address, anchor in map(urldefrag, sorted(addresses)):
        assert address.startswith("/"), "nothing leads to another host"
        fetch(address)
        assert not anchor or anchor in ids(address), f"{address}#{anchor}"


@pytest.mark.parametrize("slug", PROMISED)
def test_the_promised_anchors_stay(slug):
    page = read(f"/guide/{slug}/")
    assert [anchor for anchor in PROMISED[slug] if not page.find(id=anchor)] == []


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.slug)
def test_a_chapter_can_be_found_its_way_around(chapter):
    page = read(chapter.path)
    headings = page.select("article h2, article h3")
    assert all(each.a["href"] == f"#{each['id']}" for each in headings)
    listed = [link["href"] for link in page.select(".beside-page a")]
    assert listed == [f"#{each['id']}" for each in headings if each.name == "h2"] != []
    assert page.select_one(".contents [aria-current]")["href"] == chapter.path
    assert page.select(".onwards a")
    # Each felt names its own curves, which are all alike.
    ids = Counter(each["id"] for each in page.select("[id]") if not each["id"].startswith("arc-"))
    assert ids.most_common(1)[0][1] == 1, ids.most_common(1)


def test_next_leads_through_every_chapter_and_previous_leads_back():
    paths = [chapter.path for chapter in CHAPTERS]
    for rel, expected in (("next", paths), ("prev", paths[::-1])):
        walked = expected[:1]
        while link := read(walked[-1]).select_one(f"a[rel={rel}]"):
            walked.append(link["href"])
        assert walked == expected


def test_every_example_is_in_a_chapter():
    shown = [field["value"] for path in PAGES for field in read(path).select("[name=example]")]
    assert sorted(shown) == sorted(EXAMPLES)


def test_a_term_leads_to_the_glossary_once():
    terms = read("/guide/how-to-play/").select("a.term")
    assert {"shoe", "hole card", "bust", "push"} <= {words(term) for term in terms}
    assert len({term["href"] for term in terms}) == len(terms)


def test_the_question_of_cheating_leads_to_the_proof():
    question = read("/guide/faq/").find(id="does-the-dealer-cheat")
    assert question.find_next_sibling("p").select("a[href='/fair/']")


@pytest.mark.parametrize(
    "path",
    ["/guide/strategy/", "/guide/learn/?hands=hit.stand.hit.stand.stand.stand.insure,stand.."],
)
def test_strategy_and_the_end_of_learn_lead_into_the_course(path):
    assert read(path).main.select(".button[href^='/course/']")


@pytest.mark.parametrize("slug", ["with-friends", "faq"])
def test_playing_with_friends_leads_to_the_daily_and_to_challenges(slug):
    links = {link["href"] for link in read(f"/guide/{slug}/").article.select("a")}
    assert {"/daily/", "/challenge/new/"} <= links
