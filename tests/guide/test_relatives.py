import pytest

from game.advice.solution_cache import solution_for
from game.engine.moves import decision_for
from game.engine.notation import read_cards
from game.engine.rules import RELATIVES
from guide.puzzles import PUZZLES
from tests.guide.reading import read, rows, soup, words
from tests.support.visitor import HTMX, fields

pytestmark = pytest.mark.django_db

CHAPTER = "/guide/relatives/"


@pytest.mark.parametrize(
    ("name", "best", "at_blackjack"),
    [
        ("pontoon", "hit", "stand"),
        ("spanish", "hit", "stand"),
        ("exposure", "hit", "stand"),
        ("free-bet", "double", "hit"),
        ("switch", "switch", "switch"),
    ],
)
def test_each_puzzle_turns_out_as_its_words_say(name, best, at_blackjack):
    answer = PUZZLES[name].answer(best)
    assert answer.verdict.right
    assert max(answer.options, key=lambda option: option.as_blackjack).choice == at_blackjack
    assert read(CHAPTER).find(id=f"{name}-{best}")


@pytest.mark.parametrize("headers", [None, HTMX], ids=["plain", "htmx"])
def test_a_choice_is_judged_and_shown_on_the_cards(client, headers):
    def choose(form, choice):
        sent = fields(form) | {"choice": choice}
        return soup(client.get(CHAPTER, sent, headers=headers)).find(id="play-switch")

    form = read(CHAPTER).find(id="play-switch")
    assert not form.select(".verdicts")
    form = choose(form, "keep")
    assert "A mistake. Switch beats Keep." in words(form.select_one(".wrong"))
    form = choose(form, "switch")
    assert "Best move. Switch was right." in words(form.select_one(".right"))
    assert [words(total) for total in form.select(".position b")] == ["Hard 20", "Hard 11"]


@pytest.mark.parametrize("key", ["spanish", "free-bet"])
def test_a_puzzle_of_a_game_that_is_dealt_has_the_coachs_values(key):
    puzzle, rules = PUZZLES[key], RELATIVES[key]
    decision = decision_for(rules, read_cards(puzzle.dealt[0]), puzzle.shown)
    values = solution_for(rules).values(decision)
    for option in puzzle.answer("hit").options:
        assert option.worth == pytest.approx(10 * values[option.choice], abs=1e-9)


def test_the_catches_are_counted():
    page = read(CHAPTER)
    assert rows(page.find(id="spanish-deck"))[:2] == [
        ["A card counts 10", "30.8%", "25.0%"],
        ["You are dealt a blackjack", "4.75%", "4.18%"],
    ]
    chances = [row[1] for row in rows(page.find(id="busts"))]
    assert chances[0] == max(chances) == "7.35%"


@pytest.mark.parametrize(
    ("query", "cause"),
    [("puzzle=<i>", "no puzzle called “<i>”"), ("puzzle=switch&choice=hit", "not offer “hit”")],
)
def test_a_mangled_puzzle_is_explained(query, cause):
    assert cause in words(read(f"{CHAPTER}?{query}", status=400).select_one(".notice.error"))
