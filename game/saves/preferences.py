from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any


class Counting(StrEnum):
    OFF = "off"
    SHOW = "show"
    ASK = "ask"
    TEST = "test"


@dataclass(frozen=True, slots=True)
class Preferences:
    """With `corrections` the coach speaks after a mistake, and with `verdicts` after every move."""

    hints: bool = False
    verdicts: bool = False
    corrections: bool = True
    sound: bool = False
    totals: bool = True
    keys: bool = True
    counting: Counting = Counting.OFF

    @classmethod
    def restored(cls, data: dict[str, Any]) -> "Preferences":
        """Whatever is missing or unreadable takes its default."""
        switches = {name: data[name] for name in SWITCHES if isinstance(data.get(name), bool)}
        counting = data.get("counting")
        return cls(**switches, counting=Counting(counting if counting in _MODES else "off"))


SWITCHES = tuple(field.name for field in fields(Preferences) if field.type is bool)
_MODES = tuple(Counting)
