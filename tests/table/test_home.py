from urllib.parse import urlsplit

from tests.friends.challenges.people import at_daily, make, play

FEATURES = """
    /play/ /play/rules/ /daily/ /challenge/new/ /table/new/ /friends/ /course/
    /course/exam/ /practice/
    /practice/count/ /guide/ /guide/faq/ /guide/side-bets/ /strategy/ /strategy/card/ /hand/
    /replay/ /indices/ /bankroll/ /fair/ /records/ /accounts/login/
"""


def links(visitor):
    return {urlsplit(each["href"]).path for each in visitor.page.select("a[href^='/']")}


def test_every_feature_is_two_links_from_home_under_a_header_of_six(visitor):
    first = links(visitor.open("/"))
    assert len(visitor.page.select(".masthead nav a")) == 6
    near = first.union(*(links(visitor.open(path)) for path in first))
    assert set(FEATURES.split()) - near == set()


def test_a_newcomer_has_one_button_and_a_player_the_hand_that_waits(visitor):
    assert visitor.open("/").text(".hero .button") == "Play now"
    visitor.open("/play/?game=points").play("T 9 6 9")
    visitor.open("/play/?game=chips").open("/")
    assert visitor.page.select_one(".hero .button")["href"] == "/play/?game=points"


def test_after_a_finished_game_the_home_page_starts_a_new_one(visitor):
    visitor.open("/play/?game=points").stack(rounds=19).play("T 9 T 9", "stand")
    assert visitor.page.select(".closing")
    visitor.open(visitor.open("/").page.select_one(".game-card .button")["href"])
    assert (visitor.page.select(".closing"), visitor.balance) == ([], "100")


def test_it_knows_a_daily_half_played_and_a_challenge_that_waits(db):
    ana = make(rounds="5")
    challenge = ana.home
    play(at_daily(ana), 2)
    assert "you have played 2 of its ten" in ana.open("/").text("#daily")
    assert ana.page.select_one("#challenge a")["href"] == challenge
    play(at_daily(ana), 8)
    ana.home = challenge
    play(ana.open(challenge), 5)
    assert "done, with 10 of 10 right" in ana.open("/").text("#daily")
    assert not ana.page.select("#challenge")
