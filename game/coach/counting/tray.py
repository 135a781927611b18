"""/practice/count/tray/: judge the decks left by the discards, and so the true count."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor
from random import Random

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.coach.counting import runs
from game.coach.counting.warm_up import division
from game.coach.pages import coach_page
from game.coach.verdict import Verdict
from game.display.pips import pips
from game.display.tray import Tray, tray
from game.display.words import signed
from game.engine.amounts import written
from game.engine.cards import DECK
from game.engine.notation import read_decimal
from game.engine.rules import Rules, read_rules
from game.forms import Form, Typed, read_number
from game.responses import address, see_other, with_form
from game.saves.storage import open_saves, read_saves, rules_asked

QUESTIONS = 10

DRILL = "tray"


@dataclass(frozen=True, slots=True)
class TrayQuestion:
    decks: int
    discards: int
    running: int

    @property
    def tray(self) -> Tray:
        return tray(self.discards, self.decks)

    @property
    def left(self) -> Fraction:
        return self.decks - Fraction(self.discards, len(DECK))

    @property
    def nearest(self) -> Fraction:
        return max(Fraction(round(2 * self.left), 2), Fraction(1, 2))

    def judges_decks(self, said: Fraction) -> bool:
        """Either of the half decks that the truth lies between."""
        return said > 0 and abs(said - self.left) < Fraction(1, 2)

    def judges_count(self, said: int, decks_said: Fraction) -> bool:
        fair = (self.left, self.nearest, *([decks_said] if self.judges_decks(decks_said) else []))
        return said in {floor(self.running / decks) for decks in fair}

    def working(self, said: int, decks_said: Fraction) -> str:
        usable = self.judges_decks(decks_said) and decks_said.denominator <= 2
        decks = decks_said if usable else self.nearest
        text = f"The decks left are about {written(decks)}. {division(self.running, decks)}"
        if said != floor(self.running / decks) and self.judges_count(said, decks_said):
            return f"{text} By eye, your {signed(said)} is close enough."
        return text


def tray_question(rules: Rules, seed: int, number: int) -> TrayQuestion:
    """A shoe of the player's own size, or six decks if theirs is too small to judge."""
    random, decks = Random(f"{seed}:{number}"), rules.decks if rules.decks > 2 else 6
    discards = random.randrange(len(DECK) // 2, (decks - 1) * len(DECK))
    left = decks - discards / len(DECK)
    return TrayQuestion(decks, discards, round(random.uniform(-3, 6) * left) or 3)


class TrayForm(runs.RunForm):
    question = Typed(read_number, "question", default=None)


class AnswerForm(Form):
    seed = Typed(read_number, "seed")
    question = Typed(read_number, "question")
    left = Typed(read_decimal, "number of decks")
    count = Typed(read_number, "count")


@coach_page
@with_form
def judge_tray(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _answer(request)
    form, saves = TrayForm.read(request.GET), read_saves(request)
    if (seed := form.seed) is None:
        return runs.with_a_seed(request)
    rules, run = rules_asked(request, saves), runs.run_of(saves.player_id, DRILL, seed)
    marks = run.marks if run else {}
    results = [marks[f"{n} decks"] and marks[f"{n} count"] for n in range(1, len(marks) // 2 + 1)]
    said = run.setting.get(str(form.question)) if run else None
    number = form.question if said else min(len(results) + 1, QUESTIONS)
    asked = tray_question(rules, seed, number)
    context = {
        "title": "Judge the tray",
        "drill": DRILL,
        "rules": rules,
        "seed": seed,
        "number": number,
        "asked": asked,
        "verdict": _verdict(asked, *said) if said else None,
        "run": run,
        "apart": {
            part: sum(marks[key] for key in marks if part in key) for part in ("decks", "count")
        },
        "questions": QUESTIONS,
        "pips": pips(results, QUESTIONS),
        "record": runs.record(saves.player_id, DRILL),
        "keys": saves.preferences.keys,
    }
    return render(request, "counting/tray.html", context)


def _answer(request: HttpRequest) -> HttpResponse:
    rules, form = read_rules(request.POST), AnswerForm.read(request.POST)
    seed, number, decks, count = form.seed, form.question, form.left, form.count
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
