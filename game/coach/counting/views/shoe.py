"""/practice/count/shoe/: begin the test on a whole shoe, and see its score."""

from django.http import HttpRequest, HttpResponse

from game.accounts.once import once
from game.coach.counting import runs, shoe_test
from game.coach.pages import coach_page, unlisted
from game.responses import address, see_other, with_form
from game.seat.storage import look, seated


@once
@coach_page
@with_form
def shoe(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        with seated(request) as seat:
            shoe_test.begin(seat)
        return see_other(address("table:play", query=f"game={shoe_test.KIND.value}"))
    seat = look(request)
    run = shoe_test.under_way(seat.player_id)
    if run and shoe_test.is_dealt(seat, run):
        marks, faults = shoe_test.marked(run)
        with seated(request) as seat:
            shoe_test.end(seat, run, marks, faults)
        run = None
    last = next(reversed(runs.ended(seat.player_id, shoe_test.DRILL)), None)
    return unlisted(
        request,
        "counting/shoe.html",
        "The shoe test",
        drill=shoe_test.DRILL,
        under_way=run,
        last=last,
        parts=shoe_test.parts(last) if last else [],
        ramp=shoe_test.RAMP,
        slot=shoe_test.KIND.value,
        record=runs.record(seat.player_id, shoe_test.DRILL),
        keys=seat.preferences.keys,
    )
