"""The shared pages under Spanish 21 and Free Bet."""

import pytest

from tests.support.answers import answers


def ask(visitor, address):
    return visitor.fetch(f"{address}&format=json").json()


@pytest.mark.parametrize(
    ("hand", "worked"), [("6S,7S", 0), ("6H,8H", 1), ("6,8", 2), ("6H,8", 2), ("8,6S", 2)]
)
def test_a_hand_goes_by_its_suits_and_is_mixed_without_them(visitor, hand, worked):
    line = answers("relative_hands")[worked]
    values = ask(visitor, f"/hand/?rules=spanish&hand={hand}&up={line['up']}")["values"]
    assert values == pytest.approx(line["values"], abs=1e-9)


def test_a_bare_10_is_a_face_and_a_suited_one_is_refused(visitor):
    assert ask(visitor, "/hand/?rules=spanish&hand=10,7&up=T") == ask(
        visitor, "/hand/?rules=spanish&hand=K,7&up=Q"
    )
    assert "no ten of spades" in ask(visitor, "/hand/?rules=spanish&hand=TS,7&up=9")["error"]
    assert not visitor.open("/hand/?rules=spanish").page.select("#add-T")
    dealt = ask(visitor, "/replay/?rules=spanish&cards=10,T,9,8&moves=stand")
    assert dealt["net"] == 10
    assert dealt["dealer"][0][0] in "JQK"


def test_a_doubled_or_free_hand_has_its_own_values(visitor):
    doubled = ask(visitor, "/hand/?rules=spanish&hand=5,6,3&up=9&doubled=yes")
    plain = ask(visitor, "/hand/?rules=spanish&hand=5,6,3&up=9")
    assert doubled["values"] == {"stand": 2 * plain["values"]["stand"], "rescue": -1}
    assert ask(visitor, "/hand/?rules=free-bet&hand=9,8&up=7&free=yes")["best"] == "hit"
    assert "no free hands" in ask(visitor, "/hand/?hand=9,8&up=7&free=yes")["error"]
    assert "no move" in ask(visitor, "/hand/?hand=5,6,3&up=7&doubled=yes")["error"]


def test_a_replay_gives_no_suited_bonus_to_cards_without_suits(visitor):
    cards = "6,K,K,9,7,K,K,9,8"  # Four apart, the places of one suit.
    found = ask(
        visitor, f"/replay/?rules=spanish&bets=10,10,10&cards={cards}&moves=hit,stand,stand"
    )
    assert (found["hands"][0]["outcome"], found["net"]) == ("bonus", 15 + 10 + 10)
    side_bet = ask(visitor, "/replay/?rules=spanish&pairs_bet=5&cards=9,9,9,9")
    assert side_bet == {"error": "Spanish 21 has no side bets."}


@pytest.mark.long
@pytest.mark.parametrize("key", ["spanish", "free-bet"])
def test_every_cell_of_the_chart_opens_its_own_hand(visitor, key):
    page = visitor.open(f"/strategy/?rules={key}").page
    for cell in page.select(".grid td:has(a)")[::7]:
        values = ask(visitor, cell.a["href"])["values"]
        assert values[cell["class"][0]] > max(values.values()) - 0.03, cell.a["href"]


def test_spanish_21s_chart_shows_more_cards_bonuses_and_rescues(visitor):
    visitor.open("/strategy/?rules=spanish")
    assert "Stand. With 4 cards or more, hit" in visitor.text(".grid.hard")
    assert "6,8 spades" in visitor.text(".grid.bonus")
    assert visitor.text(".grid.rescue th[scope=row]") == "16 or less 17 18 or more"
    assert "With 6,8 in spades, hit against 4 to 6." in visitor.text(".in-words")
    assert "Even money" not in visitor.text("#results h3")
    found = ask(visitor, "/strategy/?rules=spanish")
    assert (found["rules"], list(found["chart"])) == ("rules=spanish", ["hard", "soft", "pairs"])
    assert found["further_chart"]["rescue"]["17"]["A"] == "rescue"
    assert found["charts_by_cards"]["4"]["hard"]["14"]["4"] == "hit"


def test_free_bet_has_two_charts_and_two_cards(visitor):
    found = ask(visitor, "/strategy/?rules=free-bet")
    own, free = found["chart"]["hard"], found["further_chart"]["free-hard"]
    assert (own["17"]["7"], free["17"]["7"]) == ("stand", "hit")
    assert len(visitor.open("/strategy/?rules=free-bet").page.select(".grid")) == 6
    assert len(visitor.open("/strategy/card/?rules=free-bet").page.select(".pocket .face")) == 4


def test_two_games_are_compared_as_wholes(visitor):
    visitor.open("/strategy/?rules=vegas&vs_rules=free-bet")
    assert "The whole game Blackjack Free Bet Costs 0.49" in visitor.text(".comparison")


@pytest.mark.parametrize("key", ["spanish", "free-bet"])
def test_a_trip_is_priced_and_a_count_is_not(visitor, key):
    trip, edge = (
        f"/bankroll/?rules={key}&bet=10&rounds=100",
        ask(visitor, f"/strategy/?rules={key}"),
    )
    assert ask(visitor, trip)["expected"] == pytest.approx(1000 * edge["expectation"])
    assert visitor.open(trip).response.status_code == 200
    for address in f"{trip}&ramp=1,2", f"{trip}&spread=12", f"/indices/?rules={key}":
        assert "for blackjack alone" in ask(visitor, address)["error"]
