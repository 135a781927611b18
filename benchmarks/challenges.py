"""A challenge's poll and move against the baseline, and live rooms on a real server."""

import gzip
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from http.cookies import SimpleCookie
from statistics import median
from urllib.parse import urlencode

from benchmarks.players import InProcess, Player, over_http
from benchmarks.stage import staged

LAPS, REQUESTS = 11, 100
POLL_SECONDS = 1.5

POLL = re.compile(r'data-poll\s+hx-get="([^"]+)"')
FIELD = re.compile(r'type="hidden" name="(csrfmiddlewaretoken|revision)" value="([^"]*)"')
MOVE = re.compile(r'name="move"\s+value="(stand|decline|deal)"')


class Guest:
    def __init__(self, exchange):
        self.exchange, self.cookies, self.page, self.room = exchange, {}, "", ""

    def send(self, path, form=None, htmx=True):
        headers = {"Accept-Encoding": "gzip", "Content-Type": "application/x-www-form-urlencoded"}
        headers["Cookie"] = "; ".join(map("=".join, self.cookies.items()))
        headers |= {"HX-Request": "true"} if htmx else {}
        body = urlencode(dict(FIELD.findall(self.page)) | form).encode() if form else b""
        status, cookies, reply = self.exchange(path, body, headers)
        assert status in (200, 204, 303), f"{path} answered {status}"
        for line in cookies:
            self.cookies |= {name: each.value for name, each in SimpleCookie(line).items()}
        if status == 200:
            self.room = gzip.decompress(reply).decode()
            self.page = self.room if 'id="stage"' in self.room or not htmx else self.page
        return self

    def make(self, **terms):
        from game.challenges.models import Challenge

        name = f"Maker {id(self)}"
        self.send("/challenge/new/", htmx=False).send("/challenge/new/", {"name": name, **terms})
        self.path = Challenge.objects.filter(attempts__name=name).latest("pk").path
        return self.send(self.path, htmx=False)

    def join(self, path, name):
        self.path = path
        return self.send(path, htmx=False).send(path, {"name": name}).send(path, htmx=False)

    def poll(self):
        return self.send(unescape(POLL.search(self.room)[1]))

    def move(self):
        if offered := MOVE.search(self.page):
            self.send(self.path, {"move": offered[1]})
        return bool(offered)

    def best_move(self):
        from game.advice.solution_cache import solution_for
        from game.challenges import playing, rounds
        from game.challenges.models import Attempt
        from game.solver import best_move

        attempt = Attempt.objects.get(challenge__code=self.path.split("/")[2])
        number, played = playing.at_round(attempt.challenge, attempt)
        if not number or played.finished:
            return self.move()
        state = rounds.states(attempt.challenge, number, played.move_list)[-1]
        best = best_move(solution_for(state.rules).values(state.decision))
        return self.send(self.path, {"move": best})


def ratios():
    from config.wsgi import application

    site = InProcess(application)
    visitor, waiting = Player(site), Guest(site).make(together="yes")

    laps = {"baseline": [], "poll": [], "best": [], "stands": []}
    for _ in range(LAPS):
        for name, request in (
            ("baseline", lambda: visitor.ask("/baseline/")),
            ("poll", waiting.poll),
        ):
            site.cpu = 0.0
            for _ in range(REQUESTS):
                request()
            laps[name].append(site.cpu / REQUESTS)
        for name, move in ("best", Guest.best_move), ("stands", Guest.move):
            mover, moves = Guest(site).make(rounds="20"), 0
            site.cpu = 0.0
            while move(mover):
                moves += 1
            laps[name].append(site.cpu / moves)
    for name, title, most in (
        ("poll", "A poll with no news", 0.5),
        ("best", "A move, with best play", 3.5),
        ("stands", "A move, always standing", 3.5),
    ):
        ratio = median(a / b for a, b in zip(laps[name], laps["baseline"], strict=True))
        took = median(laps[name]) * 1000
        print(f"  {title:24}{took:6.2f} ms {ratio:5.2f} × the baseline (at most {most})")


def open_room(port, size):
    maker = Guest(over_http(port)).make(together="yes", rounds="20")
    others = [Guest(over_http(port)).join(maker.path, f"Player {n}") for n in range(1, size)]
    return [maker.poll(), *others]


def attend(guest, place, stop, seen):
    """Poll as a browser does, and think for a second or more before each move."""
    stop.wait(POLL_SECONDS * (place % 10) / 10)
    while not stop.wait(POLL_SECONDS):
        guest.poll()
        if dealt := re.search(r'id="round">Round (\d+)', guest.page):
            seen.setdefault((int(dealt[1]), place), time.monotonic())
        offered = MOVE.search(guest.page)
        if offered and (offered[1] != "deal" or place == 0) and not stop.wait(1 + place % 3):
            started = time.monotonic()
            guest.move()
            if offered[1] == "deal":
                seen[int(re.search(r"Round (\d+)", guest.page)[1]), "dealt"] = started


def while_playing(rooms, work):
    stop, seen = threading.Event(), [{} for _ in rooms]
    with ThreadPoolExecutor(sum(map(len, rooms))) as pool:
        attending = [
            pool.submit(attend, guest, place, stop, log)
            for room, log in zip(rooms, seen, strict=True)
            for place, guest in enumerate(room)
        ]
        try:
            result = work()
        finally:
            stop.set()
    for each in attending:
        each.result()
    return result, seen


def lone_move(player, seconds):
    waits, until = [], time.monotonic() + seconds
    while (started := time.monotonic()) < until:
        player.move()
        waits.append(time.monotonic() - started)
        time.sleep(0.1)
    return median(waits)


def rooms(port):
    _, (seen,) = while_playing([open_room(port, 60)], lambda: time.sleep(30))
    waits = [at - seen[n, "dealt"] for (n, who), at in seen.items() if who not in ("dealt", 0)]
    print(f"  In a room of 60, the last to see a new round waits {max(waits):.1f} s (at most 3)")
    lone = Player(over_http(port)).sit()
    idle = lone_move(lone, 8)
    busy, _ = while_playing([open_room(port, 6) for _ in range(10)], lambda: lone_move(lone, 20))
    print(
        f"  Beside ten rooms of six, a lone player's median move takes {busy * 1000:.1f} ms, "
        f"{busy / idle:.2f} × its idle time (at most 2)"
    )


if __name__ == "__main__":
    with staged() as database:
        from tests.support.server import Server, database_url

        print(f"Challenges on {database.display_name}")
        ratios()
        with Server(DATABASE_URL=database_url()) as server:
            rooms(server.port)
