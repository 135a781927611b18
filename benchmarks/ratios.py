"""The CPU time of a move and of a guide page, against the baseline view in the same run."""

import argparse
from contextlib import ExitStack
from statistics import median

from django.db import connections

from benchmarks.players import InProcess, Player
from benchmarks.stage import copy_of, staged

LAPS, REQUESTS = 21, 200


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000)
    options = parser.parse_args(arguments)
    with staged() as empty, ExitStack() as copies:
        veteran, crowded = (copies.enter_context(copy_of(empty, name)) for name in ("a", "b"))
        report(empty, veteran, crowded, options.players)


def report(empty, long_played, crowded, players):
    from benchmarks import crowd
    from config.wsgi import application

    site = InProcess(application)

    def guest_at(database, rounds=1):
        connections["default"] = database
        player = Player(site).sit()
        crowd.play_rounds(player, rounds)
        return player

    veteran = guest_at(long_played, 10_000)
    one_of_many = guest_at(crowded)
    crowd.add_players(players)
    guest, visitor, reader = guest_at(empty), Player(site), guest_at(empty)
    member, student = (crowd.sign_in(Player(site), name).sit() for name in ("one", "two"))

    among_six, three_hands = (
        crowd.make_rich(Player(site).sit()).seat(**company)
        for company in ({"computers": 6}, {"hands": 3, "computers": 4, "pairs": 1, "poker": 1})
    )

    base, move = "The baseline", "A guest's move, hints on"
    work = [
        (base, empty, lambda: visitor.ask("/baseline/"), base, None),
        (move, empty, guest.move, base, 2.5),
        ("A signed-in move", empty, member.move, base, 3),
        ("Among six computers", empty, among_six.move, move, 2),
        ("Three hands, six side bets", empty, three_hands.move, move, 2),
        ("A move after 10,000 rounds", long_played, veteran.move, move, 1.1),
        (f"A move among {players:,} players", crowded, one_of_many.move, move, 1.1),
        ("A guide page, warm", empty, lambda: reader.ask("/guide/strategy/"), base, 1),
        ("The same, signed in", empty, lambda: student.ask("/guide/strategy/"), base, 1),
    ]
    # Short laps in turn, so that whatever else the machine does falls on all alike.
    laps = {name: [] for name, *_ in work}
    for _ in range(LAPS):
        for name, database, request, *_ in work:
            connections["default"], site.cpu = database, 0.0
            for _ in range(REQUESTS):
                request()
            laps[name].append(site.cpu / REQUESTS)

    print(f"CPU per request on {empty.display_name}, median of {LAPS} laps of {REQUESTS}")
    for name, _, _, against, most in work:
        ratio = median(
            ours / theirs for ours, theirs in zip(laps[name], laps[against], strict=True)
        )
        target = f"{ratio:5.2f} × {against.lower()}" + (f" (at most {most})" if most else "")
        print(f"  {name:32}{median(laps[name]) * 1000:6.2f} ms {target}")
    largest = max(among_six.largest, three_hands.largest)
    print(f"  The largest reply at a full table is {largest / 1000:.1f} KB with gzip (at most 6)")


if __name__ == "__main__":
    main()
