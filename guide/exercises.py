"""What a reader has done in a chapter, read from its address: an example, a puzzle or a trial."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import HttpRequest

from game.advice.solution_cache import solution_for
from game.display.vocabulary import CHIPS
from game.engine.notation import read_moves
from game.engine.rules import Rules
from guide import examples
from guide.examples import example_called
from guide.puzzles import puzzle_called
from guide.third_base import read_twice
from guide.trials import read_evenings, read_trial


class Exercise(NamedTuple):
    """`context` is for its `template` alone, and `done` is what its whole chapter needs."""

    template: str
    context: dict[str, Any]
    done: dict[str, Any]


def exercise_in(request: HttpRequest, rules: Rules) -> Exercise | None:
    for key, read in _READERS.items():
        if key in request.GET:
            return read(request, rules)
    return None


def puzzle_context(name: str, choice: str | None) -> dict[str, Any]:
    puzzle = puzzle_called(name)
    answer = None if choice is None else puzzle.answer(choice)
    return {"name": name, "puzzle": puzzle, "answer": answer, "hands": puzzle.hands(choice or "")}


def _example(request: HttpRequest, rules: Rules) -> Exercise:
    name, moves = request.GET["example"], read_moves(request.GET.get("moves", ""))
    states = example_called(name).play(rules, moves)
    play = examples.show(states, CHIPS, request, name=name, dealt=True)
    return Exercise("guide/_play.html", {"name": name, "play": play}, {"moves": {name: moves}})


def _puzzle(request: HttpRequest, rules: Rules) -> Exercise:
    name, choice = request.GET["puzzle"], request.GET.get("choice")
    return Exercise("guide/_choice.html", puzzle_context(name, choice), {"choices": {name: choice}})


def _trial(request: HttpRequest, rules: Rules) -> Exercise:
    context = {"trial": read_trial(rules.decks, request.GET["deals"], request.GET.get("seed", ""))}
    return Exercise("guide/_trial.html", context, context)


def _evenings(request: HttpRequest, rules: Rules) -> Exercise:
    asked = request.GET["evenings"], request.GET.get("seed", "")
    context = {"evenings": read_evenings(solution_for(rules.or_blackjack, request), *asked)}
    return Exercise("guide/_evenings.html", context, context)


def _neighbour(request: HttpRequest, rules: Rules) -> Exercise:
    asked = request.GET["neighbour"], request.GET.get("seed", "")
    context = {"twice": read_twice(rules.or_blackjack, *asked)}
    return Exercise("guide/_third_base.html", context, context)


_READERS: dict[str, Callable[[HttpRequest, Rules], Exercise]] = {
    "example": _example,
    "puzzle": _puzzle,
    "deals": _trial,
    "evenings": _evenings,
    "neighbour": _neighbour,
}
