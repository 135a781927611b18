import re

import pytest

from game.advice.solution_cache import solution_for
from game.solver import best_move
from guide import learn
from guide.learn import FIRST_SOFT_HAND, GAME_TYPE, LESSONS, RULES, Lesson
from guide.stacked_decks import BET
from tests.guide.reading import read, words


def best_line(lesson):
    """The solver's moves, with all of them on offer."""
    moves = ()
    while not (state := lesson.play(GAME_TYPE.format.start, moves)[-1]).finished:
        moves += (best_move(solution_for(RULES).values(state.decision)),)
    return moves


def press(page, button):
    return read(f"/guide/learn/?hands={page.find(id=f'lesson-{button}')['value']}")


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.title)
def test_a_lesson_asks_for_the_solvers_moves(lesson):
    asked = re.findall(r"\b(Hit|Stand|Double|Split|Decline)\b", f"{lesson.task} {lesson.then}")
    assert list(dict.fromkeys(map(str.lower, asked))) == list(dict.fromkeys(best_line(lesson)))


def test_the_guided_game_ends_at_the_table_without_a_word_of_betting(db):
    page, said = read("/guide/learn/"), []
    for lesson in LESSONS:
        assert words(page.h2) == lesson.title
        for move in best_line(lesson):
            said.append(words(page.main))
            page = press(page, move)
        said.append(words(page.main))
        assert lesson.moral in said[-1]
        page = press(page, "next")
    assert "100 points into 195, and found the best move 13 times out of 13" in words(page.main)
    assert page.find(id="to-table")["href"] == "/play/?game=points"
    assert not re.findall(r"\b(?:bets?|chips?|pays|stakes?)\b", " ".join([*said, words(page.main)]))


def test_a_move_by_the_chart_is_right_but_is_not_counted_as_the_best(db, monkeypatch):
    twelve = Lesson("Twelve", "TS 4H 2D 9C QD", "", "", "")
    monkeypatch.setattr(learn, "LESSONS", (twelve, LESSONS[0]))
    assert "followed the chart" in words(read("/guide/learn/?hands=stand").select_one(".right p"))
    assert "best move 1 time out of 2." in words(read("/guide/learn/?hands=stand.stand.").main)


def test_nothing_is_called_hard_or_soft_until_both_are_explained():
    def pages(page):
        yield page
        for button in page.select(".controls button:not([disabled], #lesson-again, #lesson-next)"):
            yield from pages(read(f"/guide/learn/?hands={button['value']}"))

    earlier = ""
    for lesson in LESSONS[: FIRST_SOFT_HAND - 1]:
        for page in pages(read(f"/guide/learn/?hands={earlier}")):
            assert not re.findall(r"(?i)\b(?:hard|soft)\b.{9}", str(page.main))
        earlier += ",".join(best_line(lesson)) + "."
    page = read(f"/guide/learn/?hands={earlier}")
    assert re.findall("“(.+?)”", words(page.select_one(".task"))) == ["soft", "hard"]
    assert "Soft 17" in words(page.select_one(".felt"))


def test_trying_again_gives_the_points_back():
    lost = read("/guide/learn/?hands=stand.stand")
    assert words(lost.select_one(".tally")) == "100 points"
    assert "hitting beats standing" in words(lost)
    assert words(press(press(press(lost, "again"), "hit"), "stand").select_one(".tally")) == (
        "110 points"
    )


def test_the_worst_player_can_still_afford_every_hand():
    def worst(lesson, moves=()):
        state = lesson.play(GAME_TYPE.format.start, moves)[-1]
        options = [move for move in state.legal if move in lesson.offered]
        return min((worst(lesson, (*moves, move)) for move in options), default=state.net)

    balance = GAME_TYPE.format.start
    for lesson in LESSONS:
        assert balance >= BET * (2 if lesson.new else 1)
        balance += worst(lesson)


@pytest.mark.parametrize(
    ("hands", "cause"),
    [
        ("double", "does not offer double"),
        ("stand.hit.stand", "Hand 2 was left unfinished"),
        ("." * 3000, "Hand 1 was left unfinished"),
        ("stand,stand", "one too many"),
        ("%00<b>", "is not a move"),
    ],
)
def test_a_mangled_address_starts_again_and_says_why(hands, cause):
    page = read(f"/guide/learn/?hands={hands}", status=400)
    assert cause in words(page.select_one(".notice"))
    assert words(page.h2) == LESSONS[0].title
