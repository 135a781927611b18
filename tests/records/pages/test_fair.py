from urllib.parse import urlencode

import pytest

from game.engine.shoe import fingerprint, shuffled
from tests.records.pages.pasts import PHRASES, drawn, run_script
from tests.support.answers import answers
from tests.support.visitor import fields

SHOES = answers("shoes")
SECRET = SHOES[0]["secret"]


def ask(client, **params):
    return client.get("/fair/", params | {"format": "json"})


def show(visitor, **params):
    visitor.parser = "html.parser"  # It keeps every character as it was sent.
    return visitor.open(f"/fair/?{urlencode(params)}")


@pytest.mark.parametrize("shoe", SHOES)
def test_worked_answers_in_json_on_the_page_and_from_the_script(visitor, shoe):
    params = {name: shoe[name] for name in ("decks", "secret", "phrase")}
    expected = {"fingerprint": shoe["fingerprint"], "cards": shoe["cards"]}
    assert ask(visitor.client, **params).json() == expected
    page = show(visitor, **params).page
    assert drawn(page.select_one(".order")) == shoe["cards"]
    assert visitor.text("#shoe-fingerprint") == shoe["fingerprint"]
    assert run_script(page) == [[shoe["fingerprint"]], shoe["cards"]]


@pytest.mark.parametrize("phrase", PHRASES)
def test_a_phrase_is_exact_text_everywhere(visitor, phrase):
    cards = list(shuffled(1, SECRET, phrase))
    assert ask(visitor.client, decks=1, secret=SECRET, phrase=phrase).json()["cards"] == cards
    page = show(visitor, decks=1, secret=SECRET, phrase=phrase).page
    assert page.select_one("#shoe-phrase").text == page.select_one("#phrase")["value"] == phrase
    assert not page.select("main script")
    assert run_script(page)[1] == cards


def test_a_bare_address_shows_the_form_and_an_example_that_runs(visitor):
    page = visitor.open("/fair/").page
    assert visitor.response.status_code == 200
    assert fields(page.form) == {
        "secret": "",
        "phrase": "",
        "fingerprint": "",
        "decks": "6",
        "rules": "",
    }
    assert not page.select(".order, .error")
    example = visitor.client.get(page.form.select_one("a.button")["href"] + "&format=json").json()
    assert run_script(page) == [[example["fingerprint"]], example["cards"]]


def test_it_touches_no_game_or_record(visitor, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert show(visitor, secret=SECRET).response.status_code == 200
    assert not visitor.client.cookies


@pytest.mark.parametrize(
    "typed",
    [
        SECRET.upper(),
        f"  {SECRET}\r\n",
        " ".join(SECRET[n : n + 8] for n in range(0, 64, 8)),
        f"\ufeff{SECRET[:30]}\u00a0\u200b{SECRET[30:]}",
        f"“{SECRET}”",
    ],
)
def test_a_secret_is_taken_as_people_paste_it(client, db, typed):
    assert ask(client, secret=typed).json()["fingerprint"] == SHOES[0]["fingerprint"]


@pytest.mark.parametrize(
    ("params", "decks"),
    [({}, 6), ({"rules": "home"}, 1), ({"rules": "tough", "decks": " 2"}, 2), ({"other": "x"}, 6)],
)
def test_decks_come_from_the_rules(visitor, params, decks):
    assert len(ask(visitor.client, secret=SECRET, **params).json()["cards"]) == 52 * decks
    assert fields(show(visitor, **params).page.form)["decks"] == str(decks)


@pytest.mark.parametrize(
    ("params", "cause"),
    [
        ({"secret": ""}, "The secret is missing."),
        ({"secret": SECRET[1:]}, "This one has 63."),
        ({"secret": "9" * 10_000}, "This one has 10,000."),
        ({"secret": "g" + SECRET[1:]}, "This one holds “g”."),
        ({"secret": SECRET[1:] + "\0"}, "This one holds “?”."),
        ({"phrase": "x" * 201}, "that one has 201"),
        ({"phrase": "a\0"}, "not text"),
        ({"decks": "9"}, "decks cannot be “9”"),
        ({"decks": "9" * 10_000}, "decks cannot be"),
        ({"rules": "house"}, "no rule set called “house”"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_what_was_typed(visitor, params, cause):
    params = {"secret": SECRET, "phrase": " mine "} | params
    answer = ask(visitor.client, **params)
    assert (answer.status_code, list(answer.json())) == (400, ["error"])
    assert cause in answer.json()["error"]
    assert show(visitor, **params).response.status_code == 400
    assert cause in visitor.text(".error")
    kept = fields(visitor.page.form)
    assert (kept["secret"], kept["phrase"]) == (params["secret"], params["phrase"])


def test_json_needs_a_secret(client, db):
    assert ask(client).status_code == 400


@pytest.mark.parametrize(
    ("noted", "verdict", "matches"),
    [
        (fingerprint(SECRET).upper(), "gives the fingerprint that you noted", True),
        (fingerprint(SECRET)[:12] + "…", "only 12 of its 64 digits", False),
        (fingerprint("another"), "does not give the fingerprint", False),
    ],
)
def test_a_noted_fingerprint_is_compared(visitor, noted, verdict, matches):
    assert verdict in show(visitor, secret=SECRET, fingerprint=noted).text(".checks")
    assert ask(visitor.client, secret=SECRET, fingerprint=noted).json()["matches"] is matches


def test_without_a_phrase_it_claims_only_that_the_order_was_fixed(visitor):
    assert "only that the order was fixed" in show(visitor, secret=SECRET).text(".claim")
    assert "nobody could have chosen" in show(visitor, secret=SECRET, phrase="x").text(".claim")
