"""The free drills, and the order of their hands."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from enum import StrEnum
from typing import Any

from game.coach import memory
from game.coach.drill_hand import DrillHand, deal
from game.coach.models import Sitting, Skill
from game.coach.practice.activity import Activity, Study
from game.coach.skills import skills_of
from game.coach.syllabus import Topic, syllabus
from game.responses import address
from game.solver import Solution
from game.solver.relative_rows import FREE

# A quick player would meet twenty hands in the minute that the scheduler gives a fresh miss.
BACK_WITHIN_HANDS = 5


class Drill(StrEnum):
    ALL = "all"
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"
    MISTAKES = "mistakes"

    def covers(self, cell: str, skill: Skill | None) -> bool:
        if self is Drill.MISTAKES:
            return bool(skill and skill.missed)
        return self is Drill.ALL or cell.removeprefix(FREE).startswith(f"{self}:")


class FreeDrill(Activity):
    title = "Practice"

    def __init__(self, solution: Solution, drill: Drill) -> None:
        super().__init__(solution)
        self.drill, self.key = drill, f"drill:{drill}"

    @property
    def path(self) -> str:
        return address("practice:practice")

    @property
    def fields(self) -> list[tuple[str, str]]:
        return [*self.rules.params, ("drill", self.drill)]

    def ending(self, sitting: Sitting) -> dict[str, Any]:
        """What was missed comes next, and once it is put right, everything."""
        mending = any(skill.missed for skill in skills_of(sitting.player_id, self.rules).values())
        onward = Drill.ALL if self.drill is Drill.MISTAKES else self.drill
        return {"next_drill": Drill.MISTAKES if mending else onward}

    def hands(self, study: Study) -> Iterator[DrillHand]:
        topics = syllabus(self.solution)
        for cell in cells_in_order(self.drill, topics, study.skills, study.now):
            missed = memory.missed_hands(study.skills[cell]) if cell in study.skills else []
            yield (
                DrillHand.restored(missed[0])
                if missed
                else deal(self.rules, topics[cell], study.random)
            )


def cells_in_order(
    drill: Drill, topics: Mapping[str, Topic], skills: Mapping[str, Skill], now: datetime
) -> list[str]:
    """Misses that are due, then other cells that are due, then new ones, then the next due."""
    scheduled = sorted(
        (skill for skill in skills.values() if skill.memory), key=memory.last_reviewed, reverse=True
    )
    answered_since = {skill.cell: place for place, skill in enumerate(scheduled)}
    mine = [
        skill
        for skill in scheduled
        if drill.covers(skill.cell, skill) and (skill.missed or skill.cell in topics)
    ]

    def is_due(skill: Skill) -> bool:
        waited = not skill.drilled or answered_since[skill.cell] >= BACK_WITHIN_HANDS
        return memory.due(skill) <= now or (waited and memory.just_missed(skill))

    def urgency(skill: Skill) -> tuple[bool, float]:
        return bool(skill.missed), topics[skill.cell].matters if skill.cell in topics else 0

    due = sorted(filter(is_due, mine), key=urgency, reverse=True)
    new = [cell for cell in topics if drill.covers(cell, None) and cell not in answered_since]
    # Those mastered at the table can wait until the others have had their turn.
    new.sort(key=lambda cell: memory.stage(skills.get(cell)) is memory.Stage.MASTERED)
    later = sorted(mine, key=lambda skill: (not answered_since[skill.cell], memory.due(skill)))
    return [*(skill.cell for skill in due), *new, *(skill.cell for skill in later)]
