"""A challenge's poll and move against the baseline, and live rooms on a real server."""

import re
import time
from statistics import median

from benchmarks.players import InProcess, Player, over_http
from benchmarks.rooms import MOVE, Guest, lone_move, while_playing
from benchmarks.stage import staged

LAPS, REQUESTS = 11, 100
POLL_SECONDS = 1.5


class Challenger(Guest):
    def make(self, **terms):
        from game.friends.challenges.models import Challenge

        name = f"Maker {id(self)}"
        self.send("/challenge/new/", htmx=False).send("/challenge/new/", {"name": name, **terms})
        self.path = Challenge.objects.filter(attempts__name=name).latest("pk").path
        return self.send(self.path, htmx=False)

    def best_move(self):
        from game.advice.solution_cache import solution_for
        from game.friends.challenges import playing, rounds
        from game.friends.challenges.models import Attempt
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
    visitor, waiting = Player(site), Challenger(site).make(together="yes")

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
        for name, move in ("best", Challenger.best_move), ("stands", Guest.move):
            mover, moves = Challenger(site).make(rounds="20"), 0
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
    maker = Challenger(over_http(port)).make(together="yes", rounds="20")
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


def rooms(port):
    _, (seen,) = while_playing(attend, [open_room(port, 60)], lambda: time.sleep(30))
    waits = [at - seen[n, "dealt"] for (n, who), at in seen.items() if who not in ("dealt", 0)]
    print(f"  In a room of 60, the last to see a new round waits {max(waits):.1f} s (at most 3)")
    lone = Player(over_http(port)).sit()
    idle = lone_move(lone, 8)
    busy, _ = while_playing(
        attend, [open_room(port, 6) for _ in range(10)], lambda: lone_move(lone, 20)
    )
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
