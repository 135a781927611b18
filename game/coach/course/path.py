"""Learn as one path: its five stages, where a player is on it, and what comes next."""

from typing import NamedTuple

from django.http import HttpRequest

from game.coach.course import progress
from game.coach.course.progress import Course, Step
from game.engine.rules import Rules
from game.responses import address
from game.saves.saves import Saves

# Each stage's name, and the words that lead to it.
_STAGES = {
    "first-minutes": ("The first five minutes", "Play the first five minutes"),
    "lessons": ("The lessons", ""),
    "exam": ("The exam", "Take the exam"),
    "rehearsal": ("The rehearsal", "Take the rehearsal"),
    "trip": ("The trip", "What to take on the trip"),
}


class Stage(NamedTuple):
    """`test` is the address of the way past it, for someone who knows it already."""

    key: str
    name: str
    href: str
    test: str
    done: bool
    current: bool = False


class Path(NamedTuple):
    """It `asks` where the player will play, until they have chosen rules or made a start."""

    course: Course
    asks: bool
    stages: list[Stage]
    next: Step

    @property
    def number(self) -> int:
        """Of the current stage, from 1; or 0 at the end of the path."""
        return next((n for n, stage in enumerate(self.stages, start=1) if stage.current), 0)


def path(saves: Saves, rules: Rules, request: HttpRequest | None = None) -> Path:
    return _path(saves, progress.course(saves.player_id, rules, request))


def after_first_minutes(saves: Saves, request: HttpRequest) -> Step:
    """Their last page can be opened by its address, with nothing noted."""
    course = progress.course(saves.player_id, saves.rules, request)
    return _path(saves, course._replace(knows_the_game=True)).next


def _path(saves: Saves, course: Course) -> Path:
    unchosen = saves.chosen_rules is None and course.rules == saves.rules
    asks = unchosen and not progress.course_sittings(saves.player_id).exists()
    first = Step("Say where you will play", address("course:course"))
    return Path(course, asks, _stages(course), first if asks else next_step(course))


def next_step(course: Course) -> Step:
    stage = next((each for each in _stages(course) if each.current), None)
    if stage is None:
        return Step("Keep it fresh in Practice", _under(course.rules, "practice:practice"))
    if stage.key == "lessons" and (place := course.waiting):
        name = "Repeat lesson {}: {}" if place.done else "Lesson {}: {}"
        return Step(name.format(place.number, place.lesson.title), place.href)
    return Step(_STAGES[stage.key][1], stage.href)


def _stages(course: Course) -> list[Stage]:
    def stage(key: str, href: str, test: str, done: bool) -> Stage:
        return Stage(key, _STAGES[key][0], href, test and _under(course.rules, test), done)

    exam, rehearsal, trip = (
        _under(course.rules, f"course:{page}") for page in ("exam", "rehearsal", "trip")
    )
    lesson = course.waiting or course.places[0]
    stages = [
        stage("first-minutes", address("guide:learn"), "course:first_test", course.knows_the_game),
        stage("lessons", lesson.href, "course:exam", not course.waiting),
        stage("exam", exam, "", course.examined),
        stage("rehearsal", rehearsal, "course:rehearsal_test", course.rehearsed),
        stage("trip", trip, "", course.planned),
    ]
    # Someone who went straight to the lessons is not sent back.
    ahead = stages[1:] if course.begun else stages
    current = next((each for each in ahead if not each.done), None)
    return [each._replace(current=each is current) for each in stages]


def _under(rules: Rules, route: str) -> str:
    return address(route, query=rules.address)
