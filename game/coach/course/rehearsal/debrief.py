"""The end of a rehearsal: what went well, and what to look at again."""

from typing import NamedTuple

from game.advice.figures import moves_right
from game.coach.course.rehearsal import dealing
from game.coach.course.rehearsal.customs import CUSTOMS
from game.coach.course.rehearsal.felt import blanks, on_the_advice, priced
from game.coach.course.rehearsal.visit import TABLE, Visit
from game.coach.question import Correction
from game.coach.verdict import moves_made
from game.display.vocabulary import CHIPS
from game.engine.amounts import written
from game.engine.moves import Move

# With a smaller share of the moves right, the mistakes are the next step.
STEADY = 0.75

_EVERY_ONE = {
    Move.DOUBLE: "You doubled when it was right, and only then.",
    Move.SPLIT: "You split when it was right, and only then.",
    Move.SURRENDER: "You surrendered when it was right, and only then.",
    Move.DECLINE: "You said no to insurance.",
}


class Debrief(NamedTuple):
    """`score` is blank where no move was made."""

    score: str
    steady: bool
    chips: str
    went_well: list[str]
    look_again: list[str]
    corrections: list[Correction]


def debrief(visit: Visit) -> Debrief:
    made = [each for states in visit.played for each in moves_made(states)]
    graded = [(position, move, position.grade(move)) for position, move in made]
    wrong = [(position, move, grade.best) for position, move, grade in graded if not grade.right]
    remarks = [_table(visit), *_customs(visit), *_advice(visit)]
    clean = {move for _, move in made} - {each for _, *moves in wrong for each in moves}
    remarks += [(True, sentence) for move, sentence in _EVERY_ONE.items() if move in clean]
    return Debrief(
        moves_right(len(made) - len(wrong), len(made)) if made else "",
        len(made) - len(wrong) >= STEADY * len(made),
        written(visit.chips),
        [sentence for right, sentence in remarks if right],
        [sentence for right, sentence in remarks if not right],
        [
            Correction.of(position.decision, position.judge(move, CHIPS).of(position.full_name))
            for position, move, _ in wrong
        ],
    )


def _table(visit: Visit) -> tuple[bool, str]:
    """By the first choice, made before the prices were shown."""
    tables = priced(visit)
    first, best = tables[int(visit.row.answers[TABLE][0])], next(t for t in tables if t.cheapest)
    if first is best:
        return True, f"You picked the cheapest table by its sign: {best.hourly} an hour."
    return False, (
        f"Read the payout, and then the minimum. The table that you picked first costs "
        f"{first.hourly} an hour, and the one with a minimum of {best.sign.minimum} "
        f"costs {best.hourly}."
    )


def _customs(visit: Visit) -> list[tuple[bool, str]]:
    remarks, fill = [], blanks(visit)
    for key, custom in CUSTOMS.items():
        if tried := visit.row.answers.get(key):
            right = tried[0] == custom.right.key
            remarks.append(
                (right, (custom.went_well if right else custom.look_again).format(**fill))
            )
    return remarks


def _advice(visit: Visit) -> list[tuple[bool, str]]:
    remarks = []
    for number, states in enumerate(visit.played):
        if not (advice := visit.advice(number)):
            continue
        if on_the_advice(states, advice).right:
            remarks.append((True, f"You kept to your own play against {dealing.ADVISER}’s advice."))
        elif states[-1].own_moves[0] is advice:
            remarks.append((False, "A neighbour can be sure and wrong. Smile, and play the chart."))
    return remarks
