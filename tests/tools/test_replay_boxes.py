import pytest

from tests.support.answers import answers

CARDS = "cards=TS,9H,7D,9S,8H,TD"


def test_every_worked_table_replays(client):
    for case in answers("boxes"):
        lists = {"cards": "cards", "moves": "moves", "pairs_bet": "pairs", "poker_bet": "poker"}
        params = {name: ",".join(map(str, case.get(key, ()))) for name, key in lists.items()}
        bets = case["bet"]
        params |= {"bet": bets} if isinstance(bets, int) else {"bets": ",".join(map(str, bets))}
        query = "&".join(f"{name}={text}" for name, text in params.items())
        reply = client.get(
            f"/replay/?{case['rules']}&{query}&balance={case['balance']}&format=json"
        )

        assert reply.json().items() >= case["result"].items()


def test_the_page_draws_the_whole_table_and_keeps_it_in_its_links(visitor):
    visitor.open(f"/replay/?bets=10,20&poker_bet=0,5&{CARDS}&moves=stand,stand")
    for _ in range(2):
        visitor.open(visitor.page.select_one("#next")["href"])

    assert visitor.text(".box .outcome") == "Win +10 Push"
    assert (
        visitor.text(".message")
        == "Dealer stands on 17. 21+3 wins 50: straight. You win 60 in all."
    )
    assert visitor.page.select_one("#bets")["value"] == "10,20"


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("bets=5,5,5,5,5,5,5,5", "8 boxes, and a table has only 7"),
        ("bets=600,400&pairs_bet=5,0", "come to 1,005, which is more than the balance of 1,000"),
        ("bets=10,0&pairs_bet=0,5", "Perfect Pairs side bet is on an empty box"),
        ("bets=10,10&poker_bet=0,0,5", "21+3 side bet is on an empty box"),
        ("bets=10,10&poker_bet=5", "for each of the 2 boxes"),
        ("bets=10,10&pairs_bet=0,7", "multiple of 5"),
        ("bets=10,10&pairs_bet=-5,0", "0 or more"),
        ("bets=10,7.5", "multiple of 5"),
        ("bets=10,ten", "“ten” is not a number"),
        ("bets=10,10&computers=0,1", "must be your own"),
        ("bets=10,10&computers=2", "from 0 to 1"),
        ("bets=10,10,10", "Too few cards"),
    ],
)
def test_an_impossible_table_is_refused_with_its_cause(client, query, cause):
    reply = client.get(f"/replay/?{query}&{CARDS}&format=json")

    assert reply.status_code == 400
    assert cause in reply.json()["error"]
