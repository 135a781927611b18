"""docs/addresses.md says what the site does."""

import json
import re
from pathlib import Path

from game.engine.rules import CHOICES, READY_MADE

PAGE = (Path(__file__).parent.parent.parent / "docs/addresses.md").read_text(encoding="utf-8")


def test_the_table_of_rules():
    for key in CHOICES:
        row = next(line for line in PAGE.splitlines() if line.startswith(f"| `{key}` |"))
        assert row.strip("| ").split(" | ")[2:] == [each.word(key) for each in READY_MADE.values()]


def test_the_replay_example(client):
    address, reply = re.search(r"```\n(/replay/\S+)\n(.*?)```", PAGE, re.DOTALL).groups()
    assert client.get(address).json() == json.loads(reply)
