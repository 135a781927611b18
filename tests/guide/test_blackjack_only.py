"""The rest of the guide, read by someone whose game is Spanish 21 or Free Bet."""

import pytest

from guide.chapters import BY_RELATIVE
from tests.guide.reading import EVERY_PAGE, read, soup, words
from tests.support.visitor import HTMX, fields

pytestmark = pytest.mark.django_db

OWN_CHAPTERS = [chapter.path for chapter in BY_RELATIVE.values()]


def notice(page):
    return page.find(id="blackjack-only")


def body(page):
    """All but the picker and the notice."""
    for each in page.select(".reading, #blackjack-only"):
        each.extract()
    return words(page.main)


@pytest.mark.long
@pytest.mark.parametrize(
    ("query", "chapter"),
    [("rules=spanish&decks=8", "spanish-21"), ("rules=free-bet&blackjack=6:5", "free-bet")],
)
def test_every_other_page_is_standard_blackjack_and_says_so(query, chapter):
    for path in set(EVERY_PAGE) - set(OWN_CHAPTERS):
        page, standard = read(f"{path}?{query}"), read(f"{path}?rules=standard")
        assert notice(page).a["href"].startswith(f"/guide/{chapter}/"), path
        assert not notice(standard), path
        assert body(page) == body(standard), path


@pytest.mark.long
def test_the_picker_names_the_rules_shown_and_the_readers_own(visitor):
    visitor.open("/guide/spanish-21/").press("[name=choose][value=spanish]")
    assert not notice(visitor.page)
    page = visitor.open("/guide/dealer/").page
    assert "Standard rules yours are Spanish 21" in words(page.find(id="rules-named"))
    assert not page.select("[name=choose][value=spanish]")
    assert "Spanish 21 plays differently" in words(notice(page))
    assert not notice(visitor.open("/guide/dealer/?rules=home").page)


@pytest.mark.long
def test_the_first_five_minutes_say_so_at_their_start_and_end(client):
    client.post("/rules/", {"choose": "spanish"})
    end = "hit.stand.hit.stand.stand.stand.insure,stand.."
    shown = [notice(soup(client.get(f"/guide/learn/?hands={at}"))) for at in ("", "stand.", end)]
    assert list(map(bool, shown)) == [True, False, True]


def test_the_readers_game_goes_with_every_link_and_form():
    page = read("/guide/strategy/?rules=spanish&decks=8")
    assert notice(page).a["href"] == "/guide/spanish-21/?rules=spanish&decks=8"
    for form in page.select("form[role=search], form.play"):
        assert (fields(form)["rules"], fields(form)["decks"]) == ("spanish", "8")
    assert read("/guide/?rules=spanish").select("a[href='/strategy/?rules=spanish']")


def test_an_example_is_judged_as_blackjack(client):
    # Spanish 21 hits 13 against a 5.
    sent = {"rules": "spanish", "example": "weak-card", "moves": "stand"}
    assert "standing was right" in words(soup(client.get("/guide/strategy/", sent, headers=HTMX)))


@pytest.mark.parametrize(
    "asked", ["example=surrender", "evenings=1&seed=5f", "neighbour=1&seed=5f"]
)
def test_blackjacks_exercises_stay_blackjack_at_a_relatives_address(client, asked):
    def exercise(path):
        response = client.get(f"{path}?{asked}", headers=HTMX)
        assert response.status_code == 200
        return words(soup(response))

    assert exercise("/guide/free-bet/") == exercise("/guide/dealer/")


@pytest.mark.parametrize("game", BY_RELATIVE)
def test_the_table_links_to_its_games_chapter(client, game):
    page = soup(client.get(f"/play/?rules={game.key}", follow=True))
    assert page.find("a", string=f"All about {game.name}")["href"] == BY_RELATIVE[game].path
