"""Today's code opens the database of every release, whole, and play goes on."""

import os

import pytest

from tests.releases import kept
from tests.releases.story import NAME, PHRASE
from tests.releases.visit import visit

every_release = pytest.mark.parametrize("version", kept.versions())

# Results that a release showed wrongly, and what is right.
CORRECTED = {
    "1.0.0": {
        # A round given up was booked as luck.
        "−0.03 0.00 −9.97 −10.00": "−0.03 0.00 +0.03 −10.00 −10.00",
        # A counter's mistake, not graded by then, was priced on a fresh shoe.
        "−6.52 −239.20 −756.78 −1,002.50": "−6.52 −239.04 −756.94 −1,002.50",
    }
}


def as_far_as(then, now):
    """`now` less the keys that `then` lacks: a later release may say more, but never less."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_far_as(then[key], now[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_far_as, then, now))
    return now


def test_the_first_release_is_kept():
    assert "1.0.0" in kept.versions()


@pytest.mark.skipif(os.name == "nt", reason="gunicorn does not run on Windows")
@every_release
@pytest.mark.long
def test_all_is_there_and_play_goes_on(version, tmp_path):
    notes = kept.read_notes(version)
    kept.unpack(version, tmp_path)
    with kept.site(tmp_path) as server:
        seen = visit(server.url, notes["sessions"])
    for review in notes["seen"]["guest"]["reviews"].values():
        review["parts"] = CORRECTED.get(version, {}).get(review["parts"], review["parts"])
    for who, then in notes["seen"].items():
        for part in then:
            assert as_far_as(then[part], seen[who][part]) == then[part], (who, part)


@every_release
def test_the_database_holds_one_of_everything(version):
    seen = kept.read_notes(version)["seen"]
    guest, member = seen["guest"]["export"], seen["member"]["export"]
    [chips] = (game for game in guest["saved_games"] if game["kind"] == "chips")
    assert len(chips["round_in_play"]["hands"]) > 1
    assert "charlie=6" in chips["rules"]
    assert chips["next_shoe"]["phrase"] == PHRASE
    assert any(shoe["phrase"] == PHRASE for shoe in guest["shoes"])
    assert guest["reloads"]
    assert any(row["forfeited"] for row in guest["rounds"])
    assert any(row["net"] % 1 for row in guest["rounds"])
    assert any(True in row["hinted"] and True in row["counted"] for row in guest["rounds"])
    assert member["account"]["username"] == NAME
    assert member["waiting_games"][0]["round_in_play"]
    assert len(seen["member"]["choices"]) == 2
    for each in seen["guest"], seen["member"]:
        assert any(game["finished"] for game in each["export"]["games"])
        assert any(review["accuracy"] for review in each["reviews"].values())
        assert any(cell["drill_answers"] for cell in each["export"]["practice"]["cells"])
        assert each["practice"]["a_miss_returns"]
        assert "stand" in each["table"]["moves"]
        assert each["records_afterwards"] != each["export"]["records"]


@pytest.mark.parametrize("version", sorted(set(kept.versions()) - {"1.0.0"}))
def test_a_later_database_holds_what_came_later_too(version):
    guest = kept.read_notes(version)["seen"]["guest"]
    daily, challenge = guest["challenges"]
    assert daily["day"]
    assert {each["name"] for each in challenge["players"]} == {"Ana", NAME}
    assert len(challenge["rounds"]) == 2
    assert "soft17=hit" in guest["export"]["settings"]["rules"]
    assert guest["export"]["practice"]["sittings"]
    assert guest["export"]["practice"]["counting"]


@pytest.mark.parametrize("version", sorted(set(kept.versions()) - {"1.0.0", "1.1.0"}))
def test_a_later_database_holds_company_friends_the_path_and_the_relatives(version):
    traveller = kept.read_notes(version)["seen"]["traveller"]
    export = traveller["export"]
    assert {game["rules"] for game in export["saved_games"]} == {"rules=spanish", "rules=free-bet"}
    assert all(game["round_in_play"] for game in export["saved_games"])
    assert any(len(row["boxes"]) == 4 and row["side_bets"] for row in export["rounds"])
    assert {shoe["cards_a_deck"] for shoe in export["shoes"]} == {48, 52}
    assert export["practice"]["milestones"]
    assert traveller["rehearsal_goes_on"]
    assert traveller["friends_table"]["turn"] == "Cy"
    assert len(traveller["friends_rounds"]) == len(traveller["friends_table"]["played"]) + 1
