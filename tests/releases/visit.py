"""Come back to the people of story.py: note what the pages show them, and play on.

The next cards were fixed when the database was made, so the rounds played here always end alike.
"""

from tests.accounts.people import sign_in
from tests.releases.story import NAME, PASSWORD, play_out
from tests.support.visitor import RemoteVisitor


def visit(url, sessions):
    guest, member = (_returning(url, sessions[who]) for who in ("guest", "member"))
    seen = {"guest": _belongings(guest), "member": _belongings(member)}

    seen["guest"]["table"] = _table(guest.open())
    seen["guest"]["split_played_out"] = _table(play_out(guest))
    guest.open("/play/shoe/").press("#retire").open()
    seen["guest"]["next_shoe"] = _table(play_out(guest.move("deal", bet=25)))

    laptop = sign_in(RemoteVisitor(url), NAME, PASSWORD)
    seen["member"]["choices"] = [each["value"] for each in laptop.page.select("[name=keep]")]
    waiting = seen["member"]["export"]["waiting_games"][0]["id"]
    seen["member"]["table"] = _table(laptop.press(f"[name=keep][value='{waiting}']"))
    seen["member"]["played_out"] = _table(play_out(member.open()))

    if "traveller" in sessions:
        seen["traveller"] = _travels(_returning(url, sessions["traveller"]))

    for who, visitor in (("guest", guest), ("member", member)):
        seen[who]["records_afterwards"] = _export(visitor)["records"]
    return seen


def _travels(visitor):
    seen = _belongings(visitor)
    seen["rescued"] = _table(play_out(visitor.open("/play/?game=chips"), "rescue"))
    seen["free_hand"] = _table(play_out(visitor.open("/play/?game=points")))
    table = f"/table/{seen['export']['tables'][0]['code']}/"
    seen["friends_table"] = visitor.fetch(f"{table}?format=json").json()
    play_out(visitor.open(table))
    seen["friends_rounds"] = visitor.fetch(f"{table}?format=json").json()["played"]
    seen["rehearsal_goes_on"] = bool(visitor.open("/course/rehearsal/").page.select("#asked"))
    return seen


def _returning(url, session_key):
    visitor = RemoteVisitor(url)
    visitor.client.cookies.set("sessionid", session_key, domain="127.0.0.1", path="/")
    return visitor


def _export(visitor):
    export = visitor.fetch("/records/export.json").json()
    return {key: value for key, value in export.items() if key not in ("exported_at", "version")}


def _belongings(visitor):
    export = _export(visitor)
    games, shoes = export["games"], export["shoes"]
    for path in (
        "/records/",
        "/records/rounds.csv",
        *(f"/records/games/{game['id']}/" for game in games),
        *(f"/records/shoes/{shoe['fingerprint']}/" for shoe in shoes),
    ):
        assert visitor.fetch(path).status_code == 200, path
    reviews = {
        game["id"]: _texts(visitor.open(f"/review/{game['id']}/?all=1"), "net", "mistake-count")
        | {"accuracy": visitor.text("#accuracy"), "parts": visitor.text(".parts .figure")}
        for game in games
    }
    visitor.open("/practice/?rules=standard&drill=mistakes")
    practice = _texts(visitor, "mastered") | {"a_miss_returns": bool(visitor.moves)}
    practice["shaky"] = str(sum(map(int, _texts(visitor, "learning", "missed").values())))
    challenges = [visitor.fetch(_state_of(each)).json() for each in export["challenges"]]
    return {"export": export, "reviews": reviews, "practice": practice, "challenges": challenges}


def _state_of(attempt):
    path = f"/daily/{attempt['day']}/" if attempt["day"] else f"/challenge/{attempt['code']}/"
    return f"{path}?format=json"


def _texts(visitor, *ids):
    return {name: visitor.text(f"#{name}") for name in ids}


def _table(visitor):
    totals = [each.get_text() for each in visitor.page.select("#table .hand .total b")]
    # The first release called a lone up card hard or soft.
    totals[0] = totals[0].replace("Shows ace", "Soft 11").replace("Shows", "Hard")
    return {"balance": visitor.balance, "moves": visitor.moves, "totals": totals}
