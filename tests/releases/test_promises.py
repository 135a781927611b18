"""How the first release spelled rules in what it stored."""

import json
from pathlib import Path

from game.coach.course.lessons import lessons
from game.engine import rules as rulebook
from game.engine.rules import CASINO_TABLES, from_query, read_rules
from game.solver import cache_key
from tests.advice.decisions import solved

HERE = Path(__file__).parent
CASINO_KEYS = {rules: key for key, rules in CASINO_TABLES.items()}
SPELLINGS = list(map(json.loads, (HERE / "1.0.0-spellings.jsonl").read_text().splitlines()))


def test_no_stored_spelling_moves_whatever_sets_are_named(monkeypatch):
    for number, then in enumerate(SPELLINGS):
        rules = read_rules(then["rules"])
        monkeypatch.setitem(rulebook.NAMED, f"set{number}", rules)

        assert rules.stored == then["stored"]
        assert cache_key(rules) == then["cache"]
        assert rules.named == CASINO_KEYS.get(rules, then["record"])
        assert from_query(then["stored"]) == from_query(rules.address) == rules
        assert "&" not in rules.address


def test_a_lesson_passed_in_1_1_0_still_teaches_the_same_hands():
    for query, then in json.loads((HERE / "1.1.0-lessons.json").read_text()).items():
        course = lessons(solved(from_query(query)))
        rows = ({"".join(cell.split(":")[:2]) for cell in each.topics} for each in course)
        assert [
            [each.key, " ".join(sorted(held))] for each, held in zip(course, rows, strict=True)
        ] == then
