import json

from django.apps import apps

from game.coach import player_data
from game.coach.models import Milestone, Rehearsal, Skill, Tally
from game.records.models import Game, Player
from tests.coach.playing import player_of
from tests.support.visitor import Visitor

ELEVEN = "/practice/?cards=6S,6H,5D,TC"
EIGHTS = "/practice/?cards=8S,9H,8D,TC"


def rows():
    return [model.objects.count() for model in apps.get_app_config("coach").get_models()]


def with_everything(visitor):
    visitor.open("/practice/count/deck/?seed=1").press("#check", count=0)
    visitor.open("/course/trip/").press("#next").open("/course/rehearsal/").press("#begin")
    return visitor.open().play("6 6 5 T T", "stand").open(EIGHTS).move("split")


def test_a_merge_loses_nothing_and_doubles_nothing(visitor):
    guest = with_everything(Visitor())
    visitor.open(ELEVEN).move("double").open(ELEVEN).move("double")
    visitor.open("/course/trip/").press("#next")
    guest_id, account_id = player_of(guest), player_of(visitor)
    Game.objects.filter(player=guest_id).update(player=account_id)
    player_data.merge(guest_id, account_id)
    player_data.merge(guest_id, account_id)
    Player.objects.filter(pk=guest_id).delete()
    visitor.open("/practice/?drill=mistakes")
    assert visitor.text(".flag") == "Missed before"
    assert {each.cell: len(each.recent) for each in Skill.objects.all()} == {
        "hard:11:6:2": 3,
        "pairs:8:9:2": 1,
    }
    assert sum(each.answers for each in Tally.objects.filter(player=account_id)) == 4
    assert [each.player_id for each in (*Milestone.objects.all(), *Rehearsal.objects.all())] == [
        account_id
    ] * 2


def test_forgetting_or_deleting_a_player_leaves_only_the_others(visitor):
    with_everything(Visitor())
    others = rows()
    assert all(others)
    player_data.forget(player_of(with_everything(visitor)))
    assert rows() == others
    Player.objects.filter(pk=player_of(with_everything(Visitor()))).delete()
    assert rows() == others


def test_the_export_is_the_players_own_and_fit_for_json(visitor):
    Visitor().open(ELEVEN).move("double")
    exported = json.loads(json.dumps(player_data.exported(player_of(with_everything(visitor)))))
    eleven, eights = exported["cells"]
    assert (eleven["standing"], eleven["drill_answers"]) == ("shaky", 0)
    assert eleven["missed_hand"].startswith("cards=6")
    assert (eights["missed_hand"], eights["recent_costs_per_bet"]) == (None, [0])
    assert sum(tally["answers"] for tally in exported["accuracy"]) == 2
