"""kill -9 workers and whole servers under a crowd of players, then check every move and balance."""

import argparse
import os
import random
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from threading import Event

from benchmarks.players import BEST, Player, over_http
from benchmarks.stage import staged

PLAYERS, KILLS, PATIENCE = 50, 20, 120


class Stubborn(Player):
    """Sends a form again until it is answered, as "Try again" does.

    `move` checks that the revision then stands exactly one further: not so, had the move counted
    twice or an earlier one been lost.
    """

    def __init__(self, port):
        super().__init__(self.insist)
        self.send, self.cut_off, self.acknowledged = over_http(port), 0, []

    def insist(self, *request):
        give_up = time.monotonic() + PATIENCE
        while time.monotonic() < give_up:
            try:
                status, _, body = reply = self.send(*request)
                if body and status != 503:
                    return reply
            except ConnectionRefusedError:
                pass
            except (OSError, HTTPException):
                self.cut_off += 1
            time.sleep(0.1)
        raise TimeoutError("the server did not come back")

    def play_until(self, stop):
        while not stop.is_set():
            best, reloading = BEST.search(self.page), 'value="reload"' in self.page
            self.move()
            self.acknowledged.append(best[1] if best else "reload" if reloading else "deal")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=KILLS)
    kills = parser.parse_args().kills
    with staged() as database:
        players = run(PLAYERS, kills)
        print(
            f"Faults on {database.display_name}: {PLAYERS} players, half of them signed in;"
            f" kill -9 of a worker {kills} times, and of the whole server {kills} times\n"
            f"  {sum(len(each.acknowledged) for each in players):,} acknowledged moves, none lost"
            f" or doubled; {sum(each.cut_off for each in players):,} requests cut off;"
            " every balance equals its history's sum"
        )


def run(count, kills):
    """Raises AssertionError if anything was lost or doubled."""
    from benchmarks import crowd
    from tests.support.server import Server, database_url

    server, stop, chance = Server(DATABASE_URL=database_url()), Event(), random.Random(1)
    players = [Stubborn(server.port) for _ in range(count)]
    pool, playing = ThreadPoolExecutor(count), []

    def let_them_play():
        enough = sum(len(each.acknowledged) for each in players) + chance.randint(count, 4 * count)
        while sum(len(each.acknowledged) for each in players) < enough:
            for failed in filter(lambda each: each.done(), playing):
                failed.result()
            time.sleep(chance.uniform(0, 0.05))

    try:
        for number, player in enumerate(players):
            (crowd.sign_in(player, f"player{number}") if number % 2 else player).sit()
        playing += [pool.submit(player.play_until, stop) for player in players]
        for _ in range(kills):
            let_them_play()
            os.kill(chance.choice(server.workers), signal.SIGKILL)
            let_them_play()
            server.kill()
            server = Server(port=server.port, DATABASE_URL=database_url())
        let_them_play()
    finally:
        stop.set()
        pool.shutdown()
        server.kill()
    for player, game in zip(players, playing, strict=True):
        game.result()
        audit(player)
    return players


def audit(player):
    """What is stored is, move for move, what the player was told."""
    from game.records.models import Game, Record
    from tests.support.stacking import saves_of

    with saves_of(player.cookies["sessionid"]) as saves:
        saved = saves.game(saves.active)
    game, row = saved.game, Game.objects.get(pk=saved.id)
    rounds, reloads = list(row.rounds.order_by("number")), list(row.reloads.all())
    played = [each.move_list for each in rounds] + ([game.in_play.moves] if game.in_play else [])
    told = [move for move in player.acknowledged if move != "reload"]

    assert [move for moves in played for move in ("deal", *moves)] == told
    assert len(reloads) == len(player.acknowledged) - len(told)
    assert saved.revision == int(player.fields()["revision"])
    total = 1000 + sum(each.net for each in rounds) + sum(each.amount for each in reloads)
    assert total == game.balance
    assert sum(each.rounds for each in Record.objects.filter(player=row.player_id)) == len(rounds)


if __name__ == "__main__":
    main()
