"""Real gunicorn, with more visitors waiting for heavy work than it has lanes."""

from concurrent.futures import ThreadPoolExecutor, wait

from tests.hosting.site import play
from tests.support.visitor import RemoteVisitor

WAITERS = 20

# The solver stands still for as long as a file is there, and notes who has reached the gate.
HELD = """
import os, time
from pathlib import Path
from config import startup
def warm():
    from game.advice import gate, solution_cache
    solve, enter, folder = solution_cache.stored.solve, gate._enter, Path(os.environ["HOLD"])
    def held(rules):
        while (folder / "hold").exists():
            time.sleep(0.02)
        return solve(rules)
    def noted(patience):
        with (folder / "arrivals").open("a") as arrivals:
            arrivals.write(".")
        enter(patience and 600)
    solution_cache.stored.solve, gate._enter = held, noted
startup.warm = warm
"""


def test_play_goes_on_and_waiters_hold_no_connection(site):
    hold, arrivals = site.folder / "hold", site.folder / "arrivals"
    hold.touch()
    arrivals.touch()
    url = site.start(1, first=HELD, HOLD=str(site.folder)).url
    player = play(RemoteVisitor(url).open(), 4)
    paths = [f"/strategy/?rules=home&decks={2 + n % 2}&format=json" for n in range(WAITERS)]
    with ThreadPoolExecutor(WAITERS + 1) as pool:
        try:
            replies = [pool.submit(RemoteVisitor(url).fetch, path) for path in paths]
            while len(arrivals.read_text()) < WAITERS:
                assert not wait(replies, timeout=0.05).done
            replies.append(pool.submit(player.tab().fetch, "/records/rounds.csv"))
            play(player, 10)
            assert not any(reply.done() for reply in replies)
            if site.on_postgres:
                ours = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
                assert len(site.sql(ours)) <= 1 + 5 + 1  # The instance, its lanes and this query.
        finally:
            hold.unlink()
        assert {reply.result().status_code for reply in replies} == {200}
