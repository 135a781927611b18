"""What the first release offered to programs, and how it spelled rules in what it stored."""

import json
from pathlib import Path
from pkgutil import resolve_name

from game.coach.course.lessons import lessons
from game.engine import rules as rulebook
from game.engine.rules import from_query, read_rules
from game.solver import cache_key
from tests.advice.decisions import solved
from tests.releases.surface import arguments

HERE = Path(__file__).parent
SPELLINGS = list(map(json.loads, (HERE / "1.0.0-spellings.jsonl").read_text().splitlines()))


def test_every_public_name_still_takes_its_arguments():
    for name, then in json.loads((HERE / "1.0.0-names.json").read_text()).items():
        now = arguments(resolve_name(name))
        if then is not None:
            assert set(then) <= {*now, *(each.rstrip("=") for each in now)}, name
            in_order = [each.rstrip("=") for each in then if each[0] != "*"]
            assert [each.rstrip("=") for each in now[: len(in_order)]] == in_order, name
            assert all(each.endswith("=") for each in set(now) - set(then)), name


def test_no_stored_spelling_moves_whatever_sets_are_named(monkeypatch):
    for number, then in enumerate(SPELLINGS):
        rules = read_rules(then["rules"])
        monkeypatch.setitem(rulebook.NAMED, f"set{number}", rules)

        assert (rules.stored, rules.query) == (then["stored"], then["stored"])
        assert (rules.key, cache_key(rules)) == (then["record"], then["cache"])
        assert from_query(then["stored"]) == from_query(rules.address) == rules
        assert "&" not in rules.address


def test_a_lesson_passed_in_1_1_0_still_teaches_the_same_hands():
    for query, then in json.loads((HERE / "1.1.0-lessons.json").read_text()).items():
        course = lessons(solved(from_query(query)))
        rows = ({"".join(cell.split(":")[:2]) for cell in each.topics} for each in course)
        assert [
            [each.key, " ".join(sorted(held))] for each, held in zip(course, rows, strict=True)
        ] == then
