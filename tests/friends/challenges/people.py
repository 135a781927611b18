"""Playing a challenge through its pages, knowing only what its JSON shows."""

from game.advice.solution_cache import solution_for
from game.engine.moves import Decision, Move
from game.engine.rules import from_query
from game.solver import best_move
from tests.accounts.people import at
from tests.support.visitor import Visitor


def state(visitor, path=None):
    return visitor.client.get(f"{path or visitor.home}?format=json").json()


def make(name="Ana", **terms):
    maker = Visitor().open("/challenge/new/").press("#make", name=name, **terms)
    maker.home = at(maker)
    return maker


def join(path, name):
    guest = Visitor().open(path).press("#join", name=name)
    guest.home = path
    return guest


def at_daily(visitor, path="/daily/"):
    visitor.home = path
    return visitor.open(path)


def values(visitor):
    seen = state(visitor)
    hands, (up,) = (seen["rounds"][-1][key] for key in ("hands", "dealer"))
    place = [each.get("class") for each in visitor.page.select(".hands .hand")]
    active = next((n for n, classes in enumerate(place) if "active" in classes), 0)
    moves = tuple(map(Move, visitor.moves))
    decision = Decision(tuple(hands[active]["cards"]), up, moves, len(hands) > 1, len(hands))
    return solution_for(from_query(seen["rules"])).values(decision)


def best(visitor):
    return best_move(values(visitor))


def worst(visitor):
    worth = values(visitor)
    return min(worth, key=worth.get)


def finish_round(visitor, choose=best):
    while set(visitor.moves) - {"deal"}:
        visitor.move(choose(visitor))
    return visitor


def play(visitor, rounds, choose=best):
    for _ in range(rounds):
        finish_round(visitor.move("deal"), choose)
    return visitor
