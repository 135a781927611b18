import json
from pathlib import Path

DATA = Path(__file__).parent.parent / "data"


def answers(name):
    """The worked answers in one file of tests/data."""
    lines = (DATA / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]
