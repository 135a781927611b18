"""Moves per second, latency and memory, on real gunicorn over loopback."""

import argparse
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import quantiles

from benchmarks.players import Player, over_http
from benchmarks.stage import staged

PLAYERS, EVERY, FLAT_OUT, WORKERS = 500, 3.0, 8, 2


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=30)
    seconds = parser.parse_args(arguments).seconds
    with staged() as database:
        from benchmarks import crowd
        from tests.support.server import Server, database_url

        with Server(WORKERS, DATABASE_URL=database_url()) as server:
            players = [Player(over_http(server.port)) for _ in range(PLAYERS)]
            for number, player in enumerate(players):
                (crowd.sign_in(player, f"player{number}") if number % 2 else player).sit()

            print(f"Load on {database.display_name}, {WORKERS} workers, half the players signed in")
            print(f"  Most moves per second: {flat_out(players[:FLAT_OUT], seconds):.0f}")
            waits = quantiles(paced(players, seconds), n=100)
            print(
                f"  {PLAYERS} players, each moving every {EVERY:.0f} s:"
                f" median {waits[49] * 1000:.1f} ms, 99th percentile {waits[98] * 1000:.1f} ms"
            )
            print(f"  Memory per worker: {largest_worker(server):.0f} MB")
            for decks in range(1, 9):
                for rules in ("standard", "home", "tough", "classic"):
                    for hands in (3, 4):
                        players[0].ask(f"/strategy/?rules={rules}&decks={decks}&hands={hands}")
            print(f"  The same after 64 rule sets: {largest_worker(server):.0f} MB")


def flat_out(players, seconds):
    end = time.monotonic() + seconds

    def play(player):
        moves = 0
        while time.monotonic() < end:
            player.move()
            moves += 1
        return moves

    with ThreadPoolExecutor(len(players)) as pool:
        return sum(pool.map(play, players)) / seconds


def paced(players, seconds):
    """Each wait counts from when the move was due, so a slow reply cannot hide the next one's."""
    start, chance = time.monotonic() + 1, random.Random(1)

    def play(player, offset):
        waits = []
        for turn in range(int(seconds / EVERY)):
            due = start + offset + turn * EVERY
            time.sleep(max(0, due - time.monotonic()))
            player.move()
            waits.append(time.monotonic() - due)
        return waits

    offsets = [chance.uniform(0, EVERY) for _ in players]
    with ThreadPoolExecutor(len(players)) as pool:
        return [wait for waits in pool.map(play, players, offsets) for wait in waits]


def largest_worker(server):
    """Peak resident size, pages shared with the others included. Linux only."""
    pid = server.process.pid
    workers = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    states = (Path(f"/proc/{worker}/status").read_text() for worker in workers)
    return max(int(re.search(r"VmHWM:\s*(\d+)", state)[1]) for state in states) / 1024


if __name__ == "__main__":
    main()
