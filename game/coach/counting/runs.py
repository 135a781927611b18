"""What the saved counting drills share: a seed in the address, a run's row, and its record."""

from random import randrange
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from game.coach.models import CountRun, lock_player
from game.display.graph import Graph, Series, graph
from game.forms import Form, Typed, read_number

MOST_DRAWN = 200


class RunForm(Form):
    """An address with no seed is sent on to one that has."""

    seed = Typed(read_number, "seed", default=None)


class Record(NamedTuple):
    runs: int
    best: str
    graph: Graph | None


def new_seed() -> int:
    return randrange(10**9)


def with_a_seed(request: HttpRequest) -> HttpResponse:
    """So that Back or a reload finds the same drill."""
    params = request.GET.copy()
    params["seed"] = str(new_seed())
    return redirect(f"{request.path}?{params.urlencode(safe=':')}")


def run_of(player_id: int | None, drill: str, seed: int | str) -> CountRun | None:
    return CountRun.objects.filter(player=player_id, drill=drill, seed=seed).first()


def mark(
    player_id: int, drill: str, seed: int | str, marks: dict[str, bool], *, of: int, **first: Any
) -> CountRun:
    """Keep some marks, inside a transaction. A question's first mark stands, and the run ends
    when it has `of` them. `first` are the fields of a run that this begins."""
    lock_player(player_id)
    run, _ = CountRun.objects.get_or_create(
        player_id=player_id, drill=drill, seed=seed, defaults=first
    )
    if run.ended_at is None:
        run.marks = marks | run.marks
        run.asked, run.right = len(run.marks), sum(run.marks.values())
        run.ended_at = timezone.now() if run.asked >= of else None
        run.save()
    return run


def ended(player_id: int | None, drill: str) -> list[CountRun]:
    """Oldest first."""
    runs = CountRun.objects.filter(player=player_id, drill=drill, ended_at__isnull=False)
    return list(runs.order_by("ended_at"))


def record(player_id: int | None, drill: str) -> Record:
    runs = [
        run for run in ended(player_id, drill) if run.asked and not run.setting.get("left_early")
    ]
    if not runs:
        return Record(0, "", None)
    # As if each had one more right and one more wrong, so that a short run has more to prove.
    best = max(runs, key=lambda run: (run.right + 1) / (run.asked + 2))
    shares = [(n, 100 * run.right / run.asked) for n, run in enumerate(runs, start=1)]
    line = Series("Right", shares[-MOST_DRAWN:])
    drawn = graph("Run by run", [line], x_label="Runs", y_suffix="%") if runs[1:] else None
    return Record(len(runs), f"{best.right} of {best.asked}", drawn)
