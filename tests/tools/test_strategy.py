import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from game.engine.hand import total
from game.engine.rules import HOME, TOUGH, from_query
from game.solver import solve
from tests.support.answers import answers
from tests.support.visitor import HTMX, fields

pytestmark = pytest.mark.django_db


def rows(visitor, selector):
    return [
        [cell.get_text(strip=True) for cell in row.select("th, td")]
        for row in visitor.page.select(f"{selector} tr")
    ]


@pytest.mark.parametrize("answer", answers("charts"), ids=lambda answer: answer["rules"])
def test_json_has_the_known_chart(client, answer):
    assert (
        client.get(f"/strategy/?{answer['rules']}&format=json").json()["chart"] == answer["chart"]
    )


@pytest.mark.parametrize("answer", answers("expectations")[::6], ids=lambda answer: answer["rules"])
def test_json_has_the_known_expectation(client, answer):
    reply = client.get(f"/strategy/?{answer['rules']}&format=json&colour=red").json()
    assert reply["expectation"] == pytest.approx(answer["expectation"], abs=1e-9)


def test_the_bare_page_is_standard_and_leaves_no_trace(visitor, django_assert_num_queries):
    with django_assert_num_queries(0):
        visitor.open("/strategy/")
    assert visitor.page.select_one(".edge .figure").text == "House edge 0.33%"
    assert not visitor.response.cookies
    assert not visitor.page.select("meta[name=robots]")


def test_crawlers_are_kept_off_the_combinations(visitor):
    for address in (
        "/strategy/?rules=home&vs_rules=home",
        "/hand/?hand=T,6&up=A",
        "/hand/?decks=6",
    ):
        page = visitor.open(address).page
        assert page.select_one("meta[name=robots]")["content"] == "noindex"
        assert {tuple(link.get("rel", ())) for link in page.select("a[href*='?']")} == {
            ("nofollow",)
        }


def test_the_form_leads_to_its_rules_at_their_shortest_address(visitor):
    sent = fields(visitor.open("/strategy/?rules=home").page.select_one("form")) | {"decks": "2"}
    reply = visitor.client.get("/strategy/", sent, headers=HTMX)
    assert reply["HX-Replace-Url"] == "/strategy/?rules=home&decks=2"
    assert "HX-Request" in reply["Vary"]
    for page in ("play", "practice"):
        assert f'href="/{page}/?rules=home&amp;decks=2"' in reply.text


@pytest.mark.parametrize("query", ["rules=tough", "rules=home&charlie=7"])
def test_every_cell_opens_a_hand_of_that_cell(visitor, query):
    solution = solve(from_query(query))
    links = [link["href"] for link in visitor.open(f"/strategy/?{query}").page.select(".grid a")]
    assert len(links) == len(visitor.page.select(".grid td:not(.void)")) > 150
    for link in links:
        assert from_query(urlsplit(link).query) == solution.rules
        assert visitor.client.get(f"{link}&format=json").status_code == 200, link
    for row in visitor.page.select_one(".hard").select("tbody tr"):
        asked = dict(parse_qsl(urlsplit(row.select("a")[-1]["href"]).query))
        first, second = asked["hand"].split(",")
        assert str(total((first, second)).points) in re.findall(r"\d+", row.th.text)
        assert asked["up"] == "A"


def test_a_charlie_rule_has_a_chart_for_each_number_of_cards(visitor):
    page = visitor.open("/strategy/?rules=home").page
    assert [each.text for each in page.select(".larger h3")] == ["With 3 cards", "With 4 cards"]
    assert "favour the player" in page.select_one(".edge").text
    charts = visitor.client.get("/strategy/?rules=home&format=json").json()["charlie_charts"]
    assert [charts[cards]["hard"]["14"]["5"] for cards in "34"] == ["stand", "hit"]


def test_one_differing_rule_is_the_whole_difference(visitor):
    visitor.open("/strategy/?insurance=no&vs_insurance=no&vs_blackjack=6:5")
    assert rows(visitor, ".comparison")[1:] == [
        ["Blackjack wins", "3 to 2", "6 to 5", "Costs 1.36"],
        ["All together", "Costs 1.36"],
    ]
    assert "No cell differs" in visitor.page.text


def test_the_differing_cells_are_listed_and_marked(visitor):
    visitor.open("/strategy/?rules=standard&vs_rules=classic")
    assert rows(visitor, ".partings tbody") == [
        ["Hard 15", "10", "Surrender", "Hit"],
        ["Hard 16", "9, 10, A", "Surrender", "Hit"],
    ]
    assert [cell.span.text for cell in visitor.page.select(".differs")] == ["R/H"] * 4


def test_a_comparison_adds_up_and_sees_the_second_sets_charlie(visitor):
    address = "/strategy/?rules=tough&vs_rules=home"
    effects = [row[-1].split() for row in rows(visitor.open(address), "#worth + table")[1:]]
    signs = {"Gives": 1, "Costs": -1}
    *parts, whole = (signs[verb] * float(size) for verb, size in effects if verb != "No")
    assert whole == round(100 * (solve(HOME).expectation - solve(TOUGH).expectation), 2)
    assert sum(parts) == pytest.approx(whole, abs=0.03)
    assert ["Hard 14 in 4 cards", "2, 3, 4, 5, 6", "Stand", "Hit"] in rows(visitor, ".partings")
    gains = visitor.client.get(f"{address}&format=json").json()["vs"]["gains"]
    assert tuple(gains) == TOUGH.differences(HOME)


@pytest.mark.parametrize(
    ("query", "loss", "waiting", "advice"),
    [
        ("rules=standard", "7.4%", "+103.88", "decline"),
        ("rules=home", "5.9%", "+104.08", "decline"),
        ("rules=tough", "7.5%", "+83.10", "take"),
    ],
)
def test_the_arithmetic_of_insurance(visitor, query, loss, waiting, advice):
    insuring, even_money = visitor.open(f"/strategy/?{query}").page.select(".sums .panel")
    assert f"loses {loss}" in insuring.text
    assert even_money.select_one("tfoot td").text == waiting
    assert even_money.h3.text == f"Even money: {advice} it"
    assert ("offer neither" in visitor.page.text) == (query == "rules=home")


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("rules=reno", "no rule set called “reno”"),
        ("decks=9", "decks cannot be “9”"),
        ("decks=" + "9" * 10_000, "decks cannot be"),
        ("charlie=%00", "charlie cannot be"),
        ("vs_peek=<b>", "peek cannot be “<b>”"),
    ],
    ids=range(5),
)
def test_bad_rules_are_named_and_the_good_ones_kept(visitor, query, cause):
    visitor.open(f"/strategy/?soft17=hit&{query}")
    assert visitor.response.status_code == 400
    assert cause in visitor.page.select_one("[role=alert]").text
    assert fields(visitor.page.select_one("form"))["soft17"] == "hit"
    reply = visitor.client.get(f"/strategy/?{query}&format=json")
    assert reply.status_code == 400
    assert cause in reply.json()["error"]


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ("vegas", "Decline insurance and even money"),
        ("tough", "Decline insurance, but take even money"),
        ("six-five", "Decline insurance"),
        ("home", ""),
    ],
)
def test_the_pocket_card_says_what_to_do_against_an_ace(visitor, rules, said):
    assert visitor.open(f"/strategy/card/?rules={rules}").text("#against-an-ace") == said
