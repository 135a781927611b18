"""Seven players at once, on real servers: two instances, and a kill -9 now and then."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import cycle
from random import Random
from time import sleep

import pytest
import requests
from django.db import connection, transaction

from game.friends.tables.models import Friend, Table
from game.friends.tables.stored import replayed
from tests.accounts.people import PASSWORD, sign_in, sign_up, together
from tests.friends.locks import send, waiting
from tests.friends.tables.people import bet, check_books, join, look, make, stack, state, wait
from tests.support.server import Server, database_url
from tests.support.visitor import RemoteVisitor, Visitor

pytestmark = pytest.mark.long

ACTIONS = "remove close move react join reset wipe delete sign_in sign_out".split()  # noqa: SIM905


def seven_at(urls, **terms):
    maker = make("P0", RemoteVisitor(next(urls)), **terms)
    doors = [RemoteVisitor(next(urls)) for _ in range(6)]
    return [maker, *together(*(lambda n=n: join(maker, f"P{n + 1}", doors[n]) for n in range(6)))]


def play_on(player, seed, acknowledged):
    """Each form is sent twice at once, and again until it is answered."""
    chance = Random(seed)

    def answered(ask):
        while True:
            with suppress(requests.RequestException):
                return ask()
            sleep(0.1)

    while not answered(lambda: look(player)).page.select("#winners"):
        if not player.moves:
            sleep(0.15)
            continue
        move = chance.choice(player.moves)
        form = player.form(f"[name=move][value={move}]", bet=5 * chance.randint(1, 8))
        tabs = player.tab(), player.tab()
        replies = together(*(lambda t=t, f=form: answered(lambda: t.fetch(*f)) for t in tabs))
        assert [reply.status_code for reply in replies] == [200, 200]
        acknowledged.append(form[1]["bet"] if move == "deal" else move)


def test_seven_tapping_at_once_through_kills_lose_and_double_nothing(transactional_db):
    with ExitStack() as running:

        def start(port=0):
            return running.enter_context(Server(1, port, DATABASE_URL=database_url()))

        servers = [start() for _ in range(1 + (connection.vendor == "postgresql"))]
        players = seven_at(cycle(each.url for each in servers), rounds="10")
        told = [[] for _ in players]
        with ThreadPoolExecutor(len(players)) as pool:
            playing = [pool.submit(play_on, each, n, told[n]) for n, each in enumerate(players)]
            for after_round in 2, 6:
                while Table.objects.get().state.number <= after_round:
                    assert not any(each.done() and each.result() for each in playing)
                    sleep(0.1)
                servers[0].kill()
                servers[0] = start(servers[0].port)
            [each.result() for each in playing]
        seen = [state(each) for each in players]
    table = Table.objects.get()
    assert all(each == seen[0] for each in seen)
    check_books(seen[0])
    for number, acknowledged in enumerate(told):
        key = Friend.objects.get(name=f"P{number}").key
        rounds = [
            replayed(table.rule_set, row.spelled).seen_by(key)
            for row in table.rounds.order_by("number")
        ]
        assert [
            each for mine in rounds for each in (*mine.own_bets, *mine.own_moves)
        ] == acknowledged


def test_a_move_and_all_who_find_its_deadline_at_once_make_one_move(server):
    players = seven_at(cycle([server.url]))
    stack(players[0], "2 2 2 2 2 2 2 6 2 2 2 2 2 2 2 T")
    bet(*players)
    for turn, mover in enumerate(Friend.objects.order_by("pk")[:6]):
        player = players[int(mover.name[1])]
        form = look(player).form("#move-surrender")
        wait(player, 29.94 + turn * 0.012)
        reply, *_ = together(
            lambda p=player, f=form: p.fetch(*f),
            *(lambda p=each: p.tab().fetch(f"{p.home}?format=json") for each in players),
        )
        made = Table.objects.get().state.round.moves
        assert made[turn:] == ("surrender" if reply.status_code == 200 else "stand",)


def forms_ready():
    """In mid-round, at the turn of the one who moves."""
    maker, who = make("Ana", sign_up(Visitor(), "Ana")), {}
    for name in "move", "reset", "delete", "sign_out", "wipe", "sign_in":
        who[name] = join(maker, name, sign_up(Visitor(), name) if len(who) < 4 else Visitor())
    stack(maker, "9 " * 20)
    bet(maker, *who.values())
    look(maker).move("stand")

    def ready(visitor, page, button, /, **fields):
        return visitor, visitor.open(page).form(button, **fields)

    path, devices = maker.home, [sign_in(Visitor(), "Ana") for _ in range(3)]
    return {
        "remove": ready(devices[0], f"{path}manage/", "[name=remove]"),
        "close": ready(devices[1], f"{path}manage/", "#close"),
        "move": ready(who["move"], path, "[value=hit]"),
        "react": ready(devices[2], path, "[name=react]"),
        "join": ready(Visitor(), path, "#join", name="Late"),
        "reset": ready(who["reset"], "/records/reset/", "#reset"),
        "wipe": ready(who["wipe"], "/records/wipe/", "#wipe"),
        "delete": ready(who["delete"], "/accounts/delete/", "#delete", password=PASSWORD),
        "sign_in": ready(
            who["sign_in"], "/accounts/login/", "#sign-in", login="Ana", password=PASSWORD
        ),
        "sign_out": ready(who["sign_out"], "/accounts/", "[action='/accounts/logout/'] button"),
    }


@pytest.mark.skipif(connection.vendor != "postgresql", reason="it has no row locks")
@pytest.mark.parametrize("first", ACTIONS)
def test_whoever_has_the_table_waits_for_nobody_who_wants_it(transactional_db, first):
    forms, sent = forms_ready(), {}
    # The table is held until each has taken every lock that comes before it.
    with ThreadPoolExecutor(len(forms)) as pool, transaction.atomic():
        Table.objects.select_for_update(no_key=True).get()
        for name in sorted(forms, key=first.__ne__):
            sent[name] = pool.submit(send, *forms[name])
            while waiting() < sum(not each.done() for each in sent.values()):
                sleep(0.01)
    assert {name: each.result() for name, each in sent.items() if each.result() > 400} == {}
    assert not Friend.objects.filter(name__in=("reset", "wipe", "delete", "sign_in")).exists()
    assert Table.objects.get().closed
