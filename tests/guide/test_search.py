import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine.rules import STANDARD
from guide.chapters import CHAPTERS
from guide.pages import chapter_text
from guide.search import MOST_RESULTS, find, other_words, passages
from guide.search_words import OTHER_WORDS
from tests.guide.reading import read, soup, words


@pytest.mark.parametrize(
    ("query", "address"),
    [
        ("split aces", "/guide/double-split-surrender/#split-aces"),
        ("Does the dealer cheat?", "/guide/faq/#does-the-dealer-cheat"),
        ("what is a push", "/guide/glossary/#push"),
        ("tie", "/guide/glossary/#push"),
        ("CERVANTES", "/guide/history/#spain"),
        ("ｍａｒｔｉｎｇａｌｅ\u200b", "/guide/glossary/#martingale"),
        ("hand signal", "/guide/real-table/#hand-signals"),
        ("H17", "/guide/glossary/#soft-17"),
        ("counting cards", "/guide/counting/"),
        ("Spanish 21", "/guide/spanish-21/"),
        ("free bet", "/guide/free-bet/"),
        ("6:5", "/guide/rule-variations/#blackjack"),
        ("veintiúna", "/guide/history/#spain"),
    ],
)
def test_the_right_passage_is_near_the_top(query, address):
    assert address in [result.address for result in find(query).results[:3]]


@pytest.mark.parametrize(
    ("query", "address"),
    [
        ("how much is an ace worth", "card-values/#aces"),
        ("How much is a king worth?", "card-values/#values"),
        ("is insurance worth it", "insurance/#short-answer"),
        ("is surrender worth it", "double-split-surrender/#surrender-why"),
        ("are side bets worth it", "side-bets/#short-answer"),
        ("is it rigged", "faq/#does-the-dealer-cheat"),
        ("is the site fair?", "faq/#does-the-dealer-cheat"),
        ("learn in five minutes", "learn/"),
        ("learn blackjack in 5 minutes", "learn/"),
        ("ties", "how-to-play/#winning"),
        ("what happens if we both have 21", "faq/#blackjack-or-21"),
        ("ENHC", "glossary/#enhc"),
        ("RSA", "glossary/#rsa"),
        ("das", "glossary/#das"),
        ("when to split", "strategy/#pairs"),
        ("when should I hit", "strategy/#twelve-to-sixteen"),
        ("how many decks", "rule-variations/#decks"),
        ("what is a rescue", "glossary/#rescue"),
        ("push 22", "free-bet/#catch"),
        ("why do I keep losing", "faq/#best-move-lost"),
    ],
)
def test_a_question_as_people_ask_it_finds_its_answer_first(query, address):
    assert find(query).results[0].address == f"/guide/{address}"


@pytest.mark.parametrize(("half", "first", "of"), [("tuning", 30, 31), ("held-out", 25, 29)])
def test_beginners_questions_mostly_find_their_answer_first(half, first, of):
    """Model-written and model-labelled. Tuning on the held-out half would spoil its figure."""
    lines = Path(__file__).with_name("questions.jsonl").read_text().splitlines()
    asked = [each for each in map(json.loads, lines) if each["half"] == half]
    right = [find(each["question"]).results[0].address in each["answers"] for each in asked]
    assert len(right) == of
    assert sum(right) >= first


@pytest.mark.parametrize("word", ["1D", "S17", "H17", "NDAS", "D9", "D10", "HSA", "LS", "ES"])
def test_every_piece_of_shorthand_is_found(word):
    found = find(word)
    assert not found.instead
    assert "/guide/rule-variations/#shorthand" in [result.address for result in found.results]


def test_other_words_are_given_only_for_passages_that_exist(db):
    found = [row for each in CHAPTERS for row in passages(each, chapter_text(each, STANDARD))]
    assert set(OTHER_WORDS.values()) - set(map(other_words, found)) == set()


@pytest.mark.parametrize(("typed", "meant"), [("blakjack", "blackjack"), ("surren", "surrender")])
def test_a_remark_is_put_right_and_the_page_says_so(typed, meant):
    page = read(f"/guide/search/?q={typed}")
    assert f"so here is “{meant}”" in words(page)
    assert meant in words(page.select_one(".results li")).lower()


def test_matches_are_marked_and_lead_to_their_anchors():
    results = read("/guide/search/?q=peek&rules=tough").select(".results li")
    assert words(results[0].mark).lower().startswith("peek")
    for result in results[:2]:
        address, anchor = result.a["href"].split("#")
        assert address.endswith("?rules=tough")
        assert read(address).find(id=anchor)


@pytest.mark.parametrize("query", ["", "   ", "?!"])
def test_a_search_for_no_word_offers_other_ways_in(client, query):
    page = soup(client.get("/guide/search/", {"q": query}))
    assert not page.select(".results")
    assert page.main.select("a[href='/guide/glossary/']")


def test_what_was_typed_stays_text(client):
    typed = '"><script>alert(1)</script> href="/guide/" ace'
    page = soup(client.get("/guide/search/", {"q": typed, "rules": "home"}))
    assert page.select_one("input[name=q]")["value"] == typed
    assert not page.main.script


@settings(max_examples=60)
@given(st.text() | st.sampled_from(['ace" OR', "NEAR(a b)", "text:ace*", "-", "9" * 10_000, "\0"]))
def test_no_query_breaks_the_search(query):
    assert len(find(query).results) <= MOST_RESULTS
