"""Someone at the rehearsal, by its pages."""

from game.coach.course.rehearsal.customs import CUSTOMS
from game.coach.course.rehearsal.visit import Visit
from game.coach.models import Rehearsal
from tests.coach.playing import best


def visit():
    return Visit(Rehearsal.objects.order_by("moved_at", "pk").last())


def walk_in(visitor, query=""):
    return visitor.open(f"/course/rehearsal/{query}").press("#begin")


def next_press(choose=best, table=15, answers=None):
    """The button that someone presses who knows the customs, but for their own `answers`."""
    now = visit()
    if now.settled:
        return "#next"
    if custom := now.custom:
        key = custom.right.key if now.tried else (answers or {}).get(now.row.step, custom.right.key)
        return f"[name=answer][value={key}]"
    return f"#move-{choose(now.round)}" if now.round else f"#table-{table}"


def rehearse(visitor, until=lambda visit: False, look=lambda: None, htmx=False, **how):
    while visitor.page.select("#drill") and not until(visit()):
        look()
        visitor.press(next_press(**how), htmx)
        if onward := visitor.response.headers.get("HX-Redirect"):
            visitor.open(onward)
    return visitor


def wrong(key):
    return CUSTOMS[key].choices[-1].key
