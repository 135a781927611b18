"""A rehearsal's steps: where its row stands, and what each answer does to it."""

from functools import cached_property
from random import SystemRandom

from django.utils import timezone

from game.coach.course.rehearsal import dealing
from game.coach.course.rehearsal.customs import CUSTOMS, Choice, Custom
from game.coach.course.rehearsal.signs import Sign, cheapest, three_signs
from game.coach.grading import grade
from game.coach.models import Rehearsal
from game.coach.skills import note_miss
from game.engine.amounts import BET_STEP, Amount
from game.engine.errors import MoveError
from game.engine.games import computers_played
from game.engine.moves import Move
from game.engine.replay import stacked, steps
from game.engine.round import Round
from game.engine.rules import from_query
from game.solver import Solution

# The steps' keys are stored.
TABLE, TURN, SIDE_BET, COLOUR_UP = "table", "turn", "side-bet", "colour-up"
ROUNDS = tuple(f"round-{number}" for number in range(1, 11))
VISIT = (TABLE, "sit", "cash", TURN, *ROUNDS[:2], SIDE_BET, *ROUNDS[2:], COLOUR_UP)
TEST = (TABLE, *CUSTOMS)


def begin(player_id: int, own: Solution, *, test: bool) -> Rehearsal:
    signs = [[sign.rules.stored, sign.minimum] for sign in three_signs(own, SystemRandom())]
    return Rehearsal.objects.create(player_id=player_id, test=test, signs=signs, step=TABLE)


class Visit:
    """What changes it needs the `solutions` of its signs. Its row waits for `save`."""

    def __init__(self, row: Rehearsal, solutions: list[Solution] | None = None) -> None:
        self.row, self.solutions = row, solutions or []
        self.script = TEST if row.test else VISIT
        self.signs = [Sign(from_query(rules), minimum) for rules, minimum in row.signs]

    @property
    def sign(self) -> Sign:
        return self.signs[self.row.table or 0]

    @property
    def solution(self) -> Solution:
        return self.solutions[self.row.table or 0]

    @cached_property
    def played(self) -> list[list[Round]]:
        """Each round, as dealt and after every move."""
        played = list[list[Round]]()
        balance: Amount = self.sign.cash
        for kept in self.row.rounds:
            boxes = dealing.boxes(self.sign.minimum, kept["side_bet"])
            cards, moves = kept["cards"].split(), map(Move, kept["moves"])
            played.append(list(steps(self.sign.rules, boxes, balance, cards, moves)))
            balance += played[-1][-1].net
        return played

    @property
    def round(self) -> Round | None:
        """The one on the felt."""
        return self.played[-1][-1] if self.row.step in (TURN, *ROUNDS) else None

    @property
    def chips(self) -> Amount:
        """Between rounds."""
        return self.sign.cash + sum(states[-1].net for states in self.played)

    def advice(self, number: int) -> Move | None:
        """What the neighbour urged in that round, counted from 0."""
        return Move(urged) if (urged := self.row.rounds[number]["advice"]) else None

    @property
    def custom(self) -> Custom | None:
        return CUSTOMS.get(self.row.step)

    @property
    def tried(self) -> list[Choice]:
        choices = {each.key: each for each in self.custom.choices} if self.custom else {}
        return [choices[key] for key in self.row.answers.get(self.row.step, []) if key in choices]

    @property
    def settled(self) -> bool:
        """Whether this step wants no more than a press to go on."""
        if custom := self.custom:
            return custom.right in self.tried or bool(self.tried and not custom.insists)
        return self.round.finished if self.round else self.row.table is not None

    @property
    def next_step(self) -> str:
        """Blank at the end. Someone who can no longer bet leaves early."""
        ahead = self.script[self.script.index(self.row.step) + 1 :]
        if self.row.step in ROUNDS and self.chips < self.sign.minimum + BET_STEP:
            ahead = (COLOUR_UP,) if self.chips else ()
        return ahead[0] if ahead else ""

    @property
    def deals_next(self) -> bool:
        return self.next_step == TURN or self.next_step in ROUNDS[1:]

    def choose_table(self, number: int) -> None:
        if self.row.step != TABLE:
            raise MoveError("You have your seat already.")
        self.row.table = number
        self._answered(str(number), right=number == cheapest(self.signs, self.solutions))

    def answer(self, key: str) -> None:
        if not self.custom or self.settled:
            raise MoveError("Nothing is being asked just now.")
        self._answered(key, right=key == self.custom.right.key)

    def go_on(self) -> None:
        if not self.settled:
            raise MoveError("Make your choice first.")
        if not (step := self.next_step):
            self.row.ended = self.row.passed = True
            return
        if self.deals_next:
            self._deal()
        self.row.step = step
        if step in ROUNDS:
            self._reach(self.played[-1][-1])

    def play(self, move: Move) -> None:
        if self.row.step not in ROUNDS or not (state := self.round):
            raise MoveError("It is not your turn.")
        after = state.play(move, stacked(self.row.rounds[-1]["cards"].split()))
        if not (graded := grade(self.solution, state.decision, move)).right:
            note_miss(self.row.player_id, self.solution, state, graded.loss)
        self._reach(after)

    def save(self) -> None:
        self.row.revision += 1
        self.row.moved_at = timezone.now()
        self.row.save()

    def _answered(self, key: str, *, right: bool) -> None:
        """A test goes straight on, and ends at its first miss."""
        tried = self.row.answers.setdefault(self.row.step, [])
        tried += [key] * (key not in tried)
        if self.row.test and right:
            self.go_on()
        elif self.row.test:
            self.row.ended = True

    def _deal(self) -> None:
        kind = dealing.kinds(self.row.pk)[len(self.row.rounds)]
        shoe, advice = dealing.shuffled_for(self.solution, kind, SystemRandom())
        taken = self.row.step == SIDE_BET and self.tried != [CUSTOMS[SIDE_BET].right]
        kept = {"cards": " ".join(shoe), "moves": [], "side_bet": BET_STEP * taken}
        self.row.rounds.append(kept | {"advice": advice})
        vars(self).pop("played", None)

    def _reach(self, state: Round) -> None:
        """On to the player's turn. A finished round keeps only the cards that it used."""
        kept = self.row.rounds[-1]
        state = computers_played(state, stacked(kept["cards"].split()), self.solution.chart_move)
        kept["moves"] = list(state.moves)
        if state.finished:
            kept["cards"] = " ".join(state.cards)
        vars(self).pop("played", None)
