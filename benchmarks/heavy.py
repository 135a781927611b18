"""A bystander's moves, on two workers, while other visitors ask for heavy work."""

import itertools
import multiprocessing
import os
import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import requests

from benchmarks.players import InProcess, Player, over_http
from benchmarks.stage import staged

VISITORS = 30
LONG, LONGEST = 10_000, 100_000
PAUSE_SECONDS = 0.05


def own_rules():
    """Rule sets that are all different, and all new."""
    yes_no = ("yes", "no")
    for hands, split, insurance, surrender, soft17, decks in itertools.product(
        (4, 3, 2), yes_no, yes_no, ("late", "no"), ("stand", "hit"), range(2, 9)
    ):
        yield (
            f"decks={decks}&soft17={soft17}&surrender={surrender}&insurance={insurance}"
            f"&double_after_split={split}&hands={hands}&blackjack=6:5"
        )


class Site:
    def __init__(self, server):
        self.server, self.rules, self.addresses = server, own_rules(), itertools.count(1)

    def visit(self, path, cookies=None, form=None):
        """As a browser does, from an address of its own, until the page has filled in."""
        number = next(self.addresses)
        headers = {"X-Forwarded-For": f"10.0.{number // 256}.{number % 256}", "Connection": "close"}
        with requests.Session() as browser:
            browser.trust_env = False
            while True:
                reply = browser.request(
                    "POST" if form else "GET",
                    self.server.url + path,
                    data=form,
                    cookies=cookies,
                    headers=headers,
                    allow_redirects=False,
                )
                assert reply.status_code in (200, 202, 303, 429), f"{path}: {reply.status_code}"
                if not (wait := reply.headers.get("Refresh", reply.headers.get("Retry-After"))):
                    return reply
                time.sleep(int(wait))

    def player(self):
        return Player(over_http(self.server.port))

    def with_history(self, rounds):
        from game.engine.game_types import GameType
        from tests.coach.playing import careless, play_game
        from tests.records.pages.pasts import lengthen
        from tests.support.stacking import saves_of

        player = self.player()
        player.ask("/play/?game=chips")
        key, seed = player.cookies["sessionid"], next(self.addresses)
        play_game(key, careless(seed), min(rounds, 500), GameType.CHIPS, seed=seed)
        with saves_of(key) as saves:
            player.saved = saves.game(GameType.CHIPS)
        lengthen(player.saved, rounds)
        return player

    def cpu(self):
        fields = (Path(f"/proc/{pid}/stat").read_text().split() for pid in self.server.workers)
        return sum(int(each[13]) + int(each[14]) for each in fields) / os.sysconf("SC_CLK_TCK")

    def peak_memory(self):
        """Of a worker with its helper, each at its own peak."""
        from tests.support.server import children

        def peak(pid):
            return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1])

        return max(sum(map(peak, [pid, *children(pid)])) for pid in self.server.workers) / 1024


def at_once(jobs):
    with ThreadPoolExecutor(len(jobs)) as pool:
        return [each.result() for each in [pool.submit(job) for job in jobs]]


def pages(address, expected):
    def prepare(site):
        paths = [address.format(next(site.rules)) for _ in range(VISITORS)]

        def load():
            replies = at_once([lambda path=path: site.visit(path) for path in paths])
            assert all(expected in reply.text for reply in replies)

        return load

    return prepare


def histories(count, path, whole):
    def prepare(site):
        players = [site.with_history(LONG) for _ in range(count)]

        def load():
            replies = at_once([lambda p=p: site.visit(path, p.cookies) for p in players])
            assert all(map(whole, replies))

        return load

    return prepare


def deletion(site):
    from game.records.models import Round

    player = site.with_history(LONGEST)
    rounds = Round.objects.filter(game=player.saved.id)

    def load():
        form = {"csrfmiddlewaretoken": player.cookies["csrftoken"]}
        site.visit("/records/wipe/", player.cookies, form)
        while rounds.exists():
            time.sleep(0.2)

    return load


def custom_tables(site):
    players = [site.player() for _ in range(80)]
    for player, rules in zip(players, site.rules, strict=False):
        site.visit(f"/strategy/?{rules}&format=json")
        player.ask(f"/play/?game=chips&{rules}")
        player.ask("/play/preferences/", player.fields() | {"hints": "on"})

    def load():
        before, laps = site.cpu(), 6
        for player in players * laps:
            player.move()
        each = 1000 * (site.cpu() - before) / len(players) / laps
        return f"; a move of theirs, {each:.0f} ms of CPU"

    return load


LOADS = {
    "compare": (
        f"{VISITORS} comparisons of new rules",
        pages("/strategy/?{}&vs_rules=tough", "Tough dealer"),
    ),
    "json": (
        f"{VISITORS} new rule sets as JSON",
        pages("/strategy/?{}&format=json", "expectation"),
    ),
    "counting": (
        f"{VISITORS} readers of the counting chapter",
        pages("/guide/counting/?{}", "true count"),
    ),
    "reviews": (
        f"6 first reviews of {LONG:,} rounds",
        histories(6, "/review/?all=1", lambda reply: f"over {LONG:,} rounds" in reply.text),
    ),
    "exports": (
        f"8 exports of {LONG:,} rounds",
        histories(8, "/records/export.json", lambda reply: len(reply.json()["rounds"]) == LONG),
    ),
    "deletion": (f"A player with {LONGEST:,} rounds is deleted", deletion),
    "tables": ("80 custom rule sets in play, hints on", custom_tables),
}


def keep_moving(bystander, over, results):
    waits = []
    with results:
        while not over.wait(PAUSE_SECONDS):
            start = time.monotonic()
            bystander.move()
            waits.append(1000 * (time.monotonic() - start))
        results.send(waits)


def measure(site, title, prepare):
    load, bystander = prepare(site), site.player().sit()
    # In a process of its own, or it would time this one's reading of the heavy answers too.
    fork = multiprocessing.get_context("fork")
    over, (results, theirs) = fork.Event(), fork.Pipe()
    fork.Process(target=keep_moving, args=(bystander, over, theirs)).start()
    theirs.close()
    start = time.monotonic()
    try:
        more = load() or ""
    finally:
        over.set()
    waits = results.recv()  # It ends with none if a move was refused.
    print(
        f"  {title}: done in {time.monotonic() - start:.0f} s; {len(waits)} moves, median "
        f"{median(waits):.0f} ms, slowest {max(waits):.0f} ms; worker {site.peak_memory():.0f} MB"
        f"{more} (load average {os.getloadavg()[0]:.1f})",
        flush=True,
    )


def records(site):
    from config.wsgi import application

    for rounds in (100, 2_000, 20_000, LONGEST):
        player, times = site.with_history(rounds), []
        player.exchange = InProcess(application)
        for path in ("/records/", f"/records/games/{player.saved.id.hex}/"):
            laps = []
            for _ in range(7):
                start = time.perf_counter()
                player.ask(path)
                laps.append(1000 * (time.perf_counter() - start))
            times.append(min(laps))
        print(f"  After {rounds:,} rounds: /records/ {times[0]:.0f} ms, the game {times[1]:.0f} ms")


def main(names):
    with staged() as database:
        from tests.support.server import Server, database_url

        print(f"A bystander's moves on {database.display_name}, two workers")
        with Server(first="", DATABASE_URL=database_url(), UPCARD_PROXIES="1") as server:
            site = Site(server)
            for name in names:
                records(site) if name == "records" else measure(site, *LOADS[name])


if __name__ == "__main__":
    main(sys.argv[1:] or [*LOADS, "records"])
