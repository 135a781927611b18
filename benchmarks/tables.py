"""A friends' table: its poll and its move against the baseline, and full ones on a real server."""

import multiprocessing
import re
import time
from random import Random
from statistics import median

from benchmarks.players import InProcess, Player, over_http
from benchmarks.rooms import MOVE, Guest, lone_move, while_playing
from benchmarks.stage import staged

LAPS, REQUESTS = 11, 100
POLL_SECONDS, THINKING_SECONDS = 1, (1, 3)
SEATS, TABLES = 7, 20

VERSION = re.compile(r'/news/\?seen=[^"]+-(\d+)\d"')


def full_table(exchange):
    from game.friends.tables.models import Table

    maker = Guest(exchange).send("/table/new/", htmx=False).send("/table/new/", {"name": "Maker"})
    maker.path = Table.objects.latest("pk").path
    others = [Guest(exchange).join(maker.path, f"Player {n}") for n in range(1, SEATS)]
    return [maker.send(maker.path, htmx=False), *others]


def ratios():
    from benchmarks import crowd
    from config.wsgi import application

    site = InProcess(application)
    visitor, table = Player(site), full_table(site)
    waiting = full_table(site)[0]
    member = crowd.sign_in(Guest(site), "member").join(waiting.path, "Member")
    for each in waiting, member:
        each.poll()

    def cpu(request, times=1):
        site.cpu = 0.0
        done = [request() for _ in range(times)]
        return site.cpu / times if all(each is not False for each in done) else None

    laps = []
    for _ in range(LAPS):
        moves, news = [], []
        for guest in table * 6:
            guest.poll()
            if took := cpu(guest.move):
                moves.append(took)
                news += [cpu(other.poll) for other in table if other is not guest]
        polls = (cpu(each.poll, REQUESTS) for each in (waiting, member))
        base = cpu(lambda: visitor.ask("/baseline/"), REQUESTS)
        laps.append(
            [each / base for each in (*polls, sum(news) / len(news), sum(moves) / len(moves))]
        )
    titles = (
        "A poll with no news (at most 0.5)",
        "The same, signed in",
        "A poll with news",
        "A bet or a move",
    )
    for title, figures in zip(titles, zip(*laps, strict=True), strict=True):
        print(f"  {title:36}{median(figures):5.2f} × the baseline")


def attend(guest, place, stop, log):
    """`log` gets when each version of the table was made by a move, and when each saw it."""
    chance = Random(id(guest))
    due, ready = time.monotonic() + chance.random(), None
    while not stop.wait(max(min(due, ready or due) - time.monotonic(), 0)):
        started, was = time.monotonic(), int(VERSION.search(guest.room)[1])
        moving = ready is not None and started >= ready
        guest.move() if moving else guest.poll()
        version = int(VERSION.search(guest.room)[1])
        log |= {(each, place): time.monotonic() for each in range(was + 1, version + 1)}
        if moving:
            log[version, "made"] = started
        # Like htmx, it counts from the last poll's start, or from any swap.
        due = (started if version == was else time.monotonic()) + POLL_SECONDS
        offered = MOVE.search(guest.page)
        ready = offered and (
            (not moving and ready) or time.monotonic() + chance.uniform(*THINKING_SECONDS)
        )


def play(tables, started, finished, waits):
    """In a process of its own, so that the lone player's timing waits for none of its threads."""
    _, logs = while_playing(attend, tables, lambda: (started.set(), finished.wait()))
    waits.put(
        [
            at - log[version, "made"]
            for log in logs
            for (version, who), at in log.items()
            if who != "made" and (version, "made") in log
        ]
    )


def beside(tables, work):
    fork = multiprocessing.get_context("fork")
    started, finished, waits = fork.Event(), fork.Event(), fork.Queue()
    (crowd := fork.Process(target=play, args=(tables, started, finished, waits))).start()
    started.wait()
    time.sleep(5)
    result = work()
    finished.set()
    waited = sorted(waits.get(timeout=60))
    crowd.join()
    return result, waited


def evenings(port):
    lone = Player(over_http(port)).sit()
    idle = lone_move(lone, 8)
    for count in 1, TABLES:
        tables = [full_table(over_http(port)) for _ in range(count)]
        busy, waited = beside(tables, lambda: lone_move(lone, 30))
        print(
            f"  With {count} full, a move reaches another player in {median(waited):.2f} s, "
            f"and the slowest of {len(waited):,} in {waited[-1]:.2f} s (at most 1.5)"
        )
    print(
        f"  Beside those, a lone player's median move takes {busy * 1000:.1f} ms, "
        f"{busy / idle:.2f} × its idle time (under 2)"
    )


if __name__ == "__main__":
    with staged() as database:
        from tests.support.server import Server, database_url

        print(f"Tables for friends on {database.display_name}")
        ratios()
        with Server(DATABASE_URL=database_url()) as server:
            evenings(server.port)
