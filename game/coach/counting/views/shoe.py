"""/practice/count/shoe/: begin the test on a whole shoe, and see its score."""

from django.http import HttpRequest, HttpResponse

from game.accounts.once import once
from game.coach.counting import runs, shoe_test
from game.coach.pages import coach_page, unlisted
from game.responses import address, see_other, with_form
from game.saves.storage import open_saves, read_saves


@once
@coach_page
@with_form
def shoe(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        with open_saves(request) as saves:
            shoe_test.begin(saves)
        return see_other(address("table:play", query=f"game={shoe_test.GAME_TYPE.value}"))
    saves = read_saves(request)
    run = shoe_test.under_way(saves.player_id)
    if run and shoe_test.is_dealt(saves, run):
        marks, faults = shoe_test.marked(run)
        with open_saves(request) as saves:
            shoe_test.end(saves, run, marks, faults)
        run = None
    last = next(reversed(runs.ended(saves.player_id, shoe_test.DRILL)), None)
    return unlisted(
        request,
        "counting/shoe.html",
        "The shoe test",
        drill=shoe_test.DRILL,
        under_way=run,
        last=last,
        parts=shoe_test.parts(last) if last else [],
        ramp=shoe_test.RAMP,
        game_type=shoe_test.GAME_TYPE.value,
        record=runs.record(saves.player_id, shoe_test.DRILL),
        keys=saves.preferences.keys,
    )
