"""Requests that race, against a real server with two workers."""

from concurrent.futures import ThreadPoolExecutor

from game.coach.models import GradedRound, Mistake, Skill, Tally
from game.engine.game_types import GameType
from tests.coach.playing import play_game, worst
from tests.support.visitor import RemoteVisitor


def at_once(visitor, requests):
    with ThreadPoolExecutor(len(requests)) as pool:
        tabs = pool.map(lambda request: visitor.tab().send(*request), requests)
        return [tab.response.status_code for tab in tabs]


def test_a_game_opened_in_many_tabs_is_graded_once(server):
    visitor = RemoteVisitor(server.url).open()
    _, decisions = play_game(visitor.session_key, worst, rounds=150, game_type=GameType.CHIPS)
    assert at_once(visitor, [["/review/"], ["/practice/"]] * 3) == [200] * 6
    assert GradedRound.objects.count() == 150
    assert sum(each.answers for each in Tally.objects.all()) == len(decisions)
    assert Mistake.objects.count() == sum(each.answers - each.right for each in Tally.objects.all())


def test_an_answer_sent_many_times_at_once_counts_once(server):
    visitor = RemoteVisitor(server.url).open()
    form = visitor.open("/practice/").form("[value=stand]")
    assert at_once(visitor, [form] * 6) == [200] * 6
    assert (Skill.objects.get().drilled, Tally.objects.get().answers) == (1, 1)
