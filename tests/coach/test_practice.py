from datetime import datetime, timedelta
from itertools import groupby

import pytest
from django.utils import timezone

from game.advice.heavy_work import AllowanceError
from game.advice.solution_cache import solution_for
from game.coach import backlog, player_data
from game.coach.drill_hand import DrillHand
from game.coach.grading import grade
from game.coach.models import Skill, Tally
from game.coach.practice.activity import Activity
from game.coach.syllabus import cell_of, syllabus
from game.engine.game_types import GameType
from game.engine.moves import Move
from game.engine.rules import HOME, STANDARD, read_rules
from tests.coach.playing import (
    best,
    by_the_chart,
    careless,
    play_game,
    player_of,
    prefer,
    sit_at,
    worst,
)
from tests.support.visitor import fields

STAND_ON_11 = "6S 6H 5D TC TH", "stand"
ELEVEN = "/practice/?cards=6S,6H,5D,TC"


@pytest.fixture
def wait(monkeypatch):
    def move_the_clock(**span):
        then = timezone.now() + timedelta(**span)
        monkeypatch.setattr(timezone, "now", lambda: then)

    return move_the_clock


def dealt(visitor):
    form = fields(visitor.page.select_one("form.controls"))
    return DrillHand.read(form, read_rules(form)).round(read_rules(form))


def press_next(visitor):
    path, form = visitor.form("#next")
    return visitor.open(f"{path}?{'&'.join(map('='.join, form.items()))}")


def cell(visitor):
    state = dealt(visitor)
    return cell_of(solution_for(state.rules), state.decision)


def drill(visitor, choose, hands=1, path="/practice/"):
    """Answer so many hands, and return their cells."""
    cells = []
    for _ in range(hands):
        cells.append(cell(visitor.open(path)))
        visitor.move(choose(dealt(visitor)))
    return cells


def test_new_hands_come_in_order_of_how_much_they_matter(visitor):
    topics, cells = syllabus(solution_for(STANDARD)), drill(visitor, best, 8)
    assert cells[:2] == list(topics)[:2]
    for move in {topics[each].move for each in cells}:
        dealt = [each for each in cells if topics[each].move is move]
        assert dealt == [each for each in topics if topics[each].move is move][: len(dealt)]


def test_no_answer_is_right_many_times_running_and_a_sitting_ends(visitor):
    rights = []
    visitor.open("/practice/?drill=soft")
    while visitor.moves:
        rights.append(by_the_chart(dealt(visitor)))
        visitor.move(rights[-1])
    assert len(rights) == 20
    assert max(len(list(run)) for _, run in groupby(rights)) <= 3
    assert visitor.text(".ending h2") == "20 of 20 right"
    assert "With soft" in visitor.text(".sentences.right")
    assert visitor.text("#due").startswith("20 hands are due by tomorrow")
    assert (visitor.text("#learning"), visitor.text("#missed")) == ("20", "0")
    cells = player_data.exported(player_of(visitor))["cells"]
    assert {(each["standing"], each["stage"]) for each in cells} == {("shaky", "learning")}


def test_two_misses_in_one_cell_both_come_back(visitor):
    visitor.open().play("K A 6 9 T", "decline", "stand").play(
        "K A 4 9 2", "decline", "hit", "stand"
    )
    hands = []
    while visitor.open("/practice/?drill=mistakes").moves:
        hands.append(len(dealt(visitor).hand.cards))
        assert visitor.text("#missed") == "1"
        visitor.move(best(dealt(visitor)))
    assert hands == [2, 2, 3, 3]


@pytest.mark.parametrize("name", ["hard", "soft", "pairs"])
def test_a_drill_keeps_to_its_hands(visitor, name):
    cells = drill(visitor, best, 4, f"/practice/?rules=home&drill={name}")
    assert {each.split(":")[0] for each in cells} == {name}
    assert len(set(cells)) == 4


@pytest.mark.parametrize("htmx", [False, True])
def test_the_answer_and_its_reason_come_at_once(visitor, htmx):
    visitor.open(ELEVEN).move("hit", htmx=htmx)
    assert visitor.text(".answer").startswith("A mistake. Doubling beats hitting by 3.41 points")
    assert (
        visitor.text(".remember")
        == "With hard 11, double against 2 to 10 if you can, and otherwise hit."
    )
    assert "twice as much in play" in visitor.text(".answer .reason")
    assert len(visitor.response.redirect_chain) == (not htmx)
    assert visitor.moves == []


def test_a_miss_in_a_drill_comes_back_within_a_few_hands(visitor):
    missed = dealt(visitor.open(ELEVEN))
    visitor.move("hit")
    assert "hard:11:6:2" not in drill(visitor, best, 5)
    assert dealt(visitor.open("/practice/")) == missed
    assert visitor.text(".flag") == "Missed before"


def test_a_miss_returns_at_ever_longer_intervals(visitor, wait, monkeypatch):
    visitor.open(ELEVEN).move("hit")
    gaps = []
    monkeypatch.setattr("game.coach.practice.activity.LONGEST_RUNS", (99,))
    for _ in range(5):
        skill = Skill.objects.get()
        gaps.append(datetime.fromisoformat(skill.memory["due"]) - timezone.now())
        assert cell(visitor.open("/practice/")) != skill.cell
        wait(seconds=gaps[-1].total_seconds() + 1)
        assert drill(visitor, best) == [skill.cell]
    assert gaps == sorted(set(gaps))
    assert gaps[0] <= timedelta(minutes=1) < timedelta(days=2) < gaps[-1]


def test_a_miss_at_the_table_comes_back_first_as_it_was_dealt(visitor):
    visitor.open().play(*STAND_ON_11).open("/practice/")
    assert (dealt(visitor).hand.cards, dealt(visitor).up) == (("6S", "5D"), "6H")


def test_a_missed_hand_still_lacks_what_could_not_be_afforded(visitor):
    visitor.open().play("6 6 5 T T", "stand", bet=100).open("/practice/")
    assert visitor.moves == ["hit", "stand", "surrender"]


def test_a_missed_hand_keeps_its_split_and_its_draws(visitor):
    visitor.open().play("8 T 8 9 2 3 T", "split", "hit", "stand", "stand")
    state = dealt(visitor.open("/practice/?drill=mistakes"))
    assert (state.hand.from_split, len(state.hand.cards)) == (True, 3)


def test_a_miss_is_put_right_by_two_right_answers_in_a_drill(visitor):
    visitor.open().play(*STAND_ON_11)
    for _ in range(2):
        visitor.open().play("6 6 5 T T T", "double")
    assert drill(visitor, best, 2, "/practice/?drill=mistakes") == ["hard:11:6:2"] * 2
    assert visitor.open("/practice/?drill=mistakes").text(".clear h2") == "Nothing to put right"
    assert visitor.text("#mastered") == "1"


def test_misses_at_the_table_enter_practice_exactly_once(visitor):
    _, decisions = play_game(visitor.open().session_key, careless(5, errors=0.5))
    visitor.open("/practice/")
    first = list(Skill.objects.order_by("cell").values())
    visitor.open("/review/").open("/practice/chart/").open("/practice/")
    assert list(Skill.objects.order_by("cell").values()) == first
    rights = [grade(solution_for(STANDARD), s.decision, move).right for s, move in decisions]
    assert sum(each.answers for each in Tally.objects.all()) == len(rights)
    assert sum(each.right for each in Tally.objects.all()) == sum(rights) < len(rights)


def test_a_hinted_miss_is_practised_but_is_no_answer(visitor):
    prefer(visitor.open(), hints=True).play(*STAND_ON_11).play("K 9 Q T", "stand")
    assert cell(visitor.open("/practice/?drill=mistakes")) == "hard:11:6:2"
    assert (Skill.objects.count(), Tally.objects.count()) == (1, 0)


def test_an_answer_sent_twice_counts_once(visitor):
    path, form = visitor.open(ELEVEN).form("[value=hit]")
    visitor.send(path, form).send(path, form).send(path, form | {"move": "double"})
    assert visitor.text(".flag") == "Already answered"
    assert (Skill.objects.get().drilled, Tally.objects.get().answers) == (1, 1)
    assert Skill.objects.get().missed


def test_only_an_answer_starts_a_session(visitor):
    visitor.open("/practice/").open("/practice/chart/").open("/practice/count/")
    visitor.open(f"{ELEVEN}&move=hit")
    assert "sessionid" not in visitor.client.cookies
    assert not Skill.objects.exists()
    assert visitor.open(ELEVEN).move("hit").open("/practice/").text("#missed") == "1"


@pytest.mark.long
def test_practice_goes_by_my_rules_chooses_none_and_links_to_progress_under_others(visitor):
    sit_at(visitor, GameType.POINTS, HOME).play(*STAND_ON_11)
    drill(visitor, best, 2, "/practice/?rules=tough")
    visitor.open("/course/exam/?rules=vegas").press("#begin")
    visitor.open("/practice/count/shoe/").press("#begin")
    assert dealt(visitor.open("/practice/")).rules == STANDARD
    for path in "/practice/", "/practice/chart/":
        links = visitor.open(path).page.select("#elsewhere a")
        assert [link.text for link in links] == ["Tough dealer rules", "Home game rules"]
        assert visitor.text("#learning, #missed") == "0 0"
        assert visitor.open(links[0]["href"]).text("#learning") == "2"
        assert visitor.text("#elsewhere a") == "Home game rules"


def test_records_count_the_rounds_that_no_review_has_graded_yet(visitor):
    visitor.open(ELEVEN).move("double").open().play(*STAND_ON_11).open("/records/")
    assert visitor.text("#improvement > p").startswith("50% of your latest 2 moves were right")


def test_the_planner_knows_of_rounds_that_no_review_has_graded_yet(visitor):
    trip = "/bankroll/?bet=10&bankroll=300&hours=2"
    rows = len(visitor.open(trip).page.select("tr"))
    assert len(visitor.open().play(*STAND_ON_11).open(trip).page.select("tr")) > rows


def test_my_mistakes_opens_on_the_rules_that_they_were_made_under(visitor):
    sit_at(visitor).play(*STAND_ON_11).open("/practice/?rules=home&drill=mistakes")
    assert (cell(visitor), visitor.text(".corner:not(.flag)")) == ("hard:11:6:2", "Classic rules")


def test_a_busy_solver_holds_up_no_drill(visitor, monkeypatch):
    def busy(*arguments):
        raise AllowanceError("Too many.", 5)

    visitor.open().play(*STAND_ON_11)
    with monkeypatch.context() as patch:
        patch.setattr(backlog, "solution_for", busy)
        assert "still to be graded" in visitor.open("/practice/").text()
        assert visitor.open("/review/").response.status_code == 429
    assert cell(visitor.open("/practice/")) == "hard:11:6:2"


def test_the_own_chart_shows_each_cell_and_what_errors_cost(visitor):
    def square(grid, row, column):
        rows = visitor.page.select(".own-chart table")[grid].select("tbody tr")
        return next(each for each in rows if each.th.text == row)("td")[column - 2].text

    visitor.open(ELEVEN).move("hit")
    for _ in range(2):
        visitor.open("/practice/?cards=8S,9H,8D,TC").move("split")
    visitor.open("/practice/chart/")
    assert square(0, "11", 6) == "missed"
    assert square(2, "8,8", 9) == "mastered"
    assert square(0, "11", 5) == "unseen"
    solution = solution_for(STANDARD)
    eleven = DrillHand.read({"cards": "6S,6H,5D,TC"}, STANDARD).round(STANDARD).decision
    per_round = syllabus(solution)["hard:11:6:2"].arises * grade(solution, eleven, Move.HIT).loss
    assert visitor.text("#cost") == f"{100 * 10 * per_round:.2f}"
    assert visitor.text("#accuracy") == "67%"


def test_accuracy_is_drawn_over_time(visitor):
    play_game(visitor.open().session_key, worst, rounds=30, game_type=GameType.CHIPS, seed=1)
    play_game(visitor.session_key, best, rounds=120, game_type=GameType.CHIPS, seed=2)
    described = visitor.open("/practice/chart/").page.select_one(".graph-plot")["aria-label"]
    assert "from 0% to 100%" in described


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"move": "split"}, "only two cards of the same value"),
        ({"move": ""}, "No move was chosen"),
        ({"move": "\0"}, "is not a move"),
        ({"cards": "6S"}, "Too few cards"),
        ({"cards": "AS,6H,KD,TC"}, "That round is over"),
        ({"cards": "6S,6S,6S,TC", "decks": "1"}, "1 deck holds only 1"),
        ({"balance": "9" * 10_000}, "too large"),
        ({"balance": "-5"}, "more than the balance"),
        ({"moves": "surrender,stand"}, "one too many"),
        ({"rules": "<b>"}, "no rule set called “<b>”"),
        ({"drill": "odd"}, "no drill called “odd”"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_answer_is_refused_with_its_cause(visitor, changes, cause):
    visitor.open(ELEVEN).press("[value=hit]", **changes)
    assert visitor.response.status_code == 400
    assert cause in visitor.text("[role=alert]")
    assert not Skill.objects.exists()


def test_grading_in_many_batches_teaches_the_same_as_in_one(visitor, monkeypatch):
    def learnt():
        visitor.open("/practice/")
        skills = Skill.objects.order_by("cell").values_list("cell", "recent", "missed", "memory")
        return list(skills), list(Tally.objects.order_by("pk").values_list("answers", "right"))

    play_game(
        visitor.open().session_key, careless(3, errors=0.5), rounds=80, game_type=GameType.CHIPS
    )
    at_once = learnt()
    player_data.forget(player_of(visitor))
    monkeypatch.setattr(backlog, "BATCH", 7)
    assert learnt() == at_once


def test_a_sentence_is_learned_only_by_making_each_of_its_moves(visitor, monkeypatch):
    def ending(*hands):
        monkeypatch.setattr(Activity, "length", len(hands))
        for hand, move in hands:
            visitor.open(f"/practice/?cards={hand}").move(move)
        if not visitor.page.select(".ending"):
            press_next(visitor)
        return visitor.text(".sentences.right"), visitor.text(".sentences.wrong")

    three_card_15 = "7S,TD,5H,9C,3C&moves=hit"
    assert ending((three_card_15, "hit")) == ("", "")
    learned, _ = ending((three_card_15, "hit"), ("TS,4D,4H,9C", "stand"))
    assert learned.startswith("With hard 13 to 16, stand against 2 to 6")
    assert "urrender" not in learned
    assert ending((three_card_15, "stand")) == ("", learned)
    assert ending(("TS,TD,5H,9C", "surrender"))[0].startswith("Surrender hard 15")
    assert (
        ending(("2S,6D,4H,9C,5C&moves=hit", "hit"), ("6S,AD,5H,9C&moves=decline", "hit"))[0] == ""
    )


def test_a_right_answer_says_that_the_hand_had_three_cards(visitor):
    visitor.open("/practice/?cards=7S,TD,5H,9C,3C&moves=hit").move("hit")
    assert (
        visitor.text(".was-right")
        == "Last hand: Best move. Hard 15 in 3 cards against a 10: hitting was right."
    )


@pytest.mark.parametrize("htmx", [False, True])
def test_a_result_outlives_the_loss_of_its_reply(visitor, monkeypatch, htmx):
    monkeypatch.setattr(Activity, "length", 2)
    reply = visitor.open(ELEVEN).move("double", htmx=htmx).response
    address = reply["HX-Replace-Url"] if htmx else reply.redirect_chain[0][0]
    form = visitor.form(f"[value={best(dealt(visitor))}]")
    visitor.send(*form, htmx=htmx)
    assert press_next(visitor.send(*form, htmx=htmx)).text(".ending h2") == "2 of 2 right"
    assert visitor.open(address).text(".ending h2") == "2 of 2 right"
    link = visitor.open("/practice/").page.select_one("#last-sitting")["href"]
    assert visitor.open(link).text(".ending h2") == "2 of 2 right"
