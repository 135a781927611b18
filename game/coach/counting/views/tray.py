"""/practice/count/tray/: judge the decks left by the discards, and so the true count."""

from fractions import Fraction

from django.http import HttpRequest, HttpResponse

from game.coach.counting import runs
from game.coach.counting.trays import QUESTIONS, TrayQuestion, tray_question
from game.coach.pages import coach_page, read_number, required_number, unlisted
from game.coach.verdict import Verdict
from game.display.pips import pips
from game.engine.notation import read_decimal
from game.engine.rules import read_rules
from game.responses import address, see_other, with_form
from game.saves.my_rules import rules_asked
from game.saves.storage import open_saves, read_saves

DRILL = "tray"


@coach_page
@with_form
def tray(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _answer(request)
    params, saves = request.GET, read_saves(request)
    if (seed := read_number(params, "seed")) is None:
        return runs.with_a_seed(request)
    rules, run = rules_asked(request, saves), runs.run_of(saves.player_id, DRILL, seed)
    marks = run.marks if run else {}
    results = [marks[f"{n} decks"] and marks[f"{n} count"] for n in range(1, len(marks) // 2 + 1)]
    wanted = read_number(params, "question")
    said = run.setting.get(str(wanted)) if run else None
    number = wanted if wanted and said else min(len(results) + 1, QUESTIONS)
    asked = tray_question(rules, seed, number)
    return unlisted(
        request,
        "counting/tray.html",
        "Judge the tray",
        drill=DRILL,
        rules=rules,
        seed=seed,
        number=number,
        asked=asked,
        verdict=_verdict(asked, *said) if said else None,
        run=run,
        apart={
            part: sum(marks[key] for key in marks if part in key) for part in ("decks", "count")
        },
        questions=QUESTIONS,
        pips=pips(results, QUESTIONS),
        record=runs.record(saves.player_id, DRILL),
        keys=saves.preferences.keys,
    )


def _answer(request: HttpRequest) -> HttpResponse:
    form = request.POST
    rules = read_rules(form)
    seed, number = required_number(form, "seed"), required_number(form, "question")
    decks = read_decimal(form.get("left", ""), "number of decks")
    count = required_number(form, "count")
    asked = tray_question(rules, seed, number)
    marks = {
        f"{number} decks": asked.judges_decks(decks),
        f"{number} count": asked.judges_count(count, decks),
    }
    with open_saves(request) as saves:
        run = runs.run_of(saves.player_id, DRILL, seed)
        if number == (run.asked // 2 if run else 0) + 1 <= QUESTIONS:
            run = runs.mark(saves.player(), DRILL, seed, marks, of=2 * QUESTIONS)
            run.setting[str(number)] = str(decks), count
            run.save()
    query = f"{rules.address}&seed={seed}&question={number}"
    return see_other(address("counting:tray", query=query))


def _verdict(asked: TrayQuestion, left: str, count: int) -> Verdict:
    decks = Fraction(left)
    good = asked.judges_decks(decks), asked.judges_count(count, decks)
    return Verdict(all(good), _HEADLINES[good], asked.working(count, decks))


_HEADLINES = {
    (True, True): "Both right",
    (True, False): "The decks are right, but not the count",
    (False, True): "The count is right, but not the decks",
    (False, False): "Neither is right",
}
