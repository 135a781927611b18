from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any

from game.engine.rules import Rules


class Counting(StrEnum):
    OFF = "off"
    SHOW = "show"
    ASK = "ask"
    TEST = "test"


class Pace(StrEnum):
    """How fast the cards come at a table with company."""

    INSTANT = "instant"
    QUICK = "quick"
    STEADY = "steady"
    REAL = "real"


PACES = {
    Pace.INSTANT: "Instant",
    Pace.QUICK: "Quick",
    Pace.STEADY: "Steady",
    Pace.REAL: "A real table’s",
}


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
    pace: Pace = Pace.STEADY

    def counting_under(self, rules: Rules) -> Counting:
        """Hi-Lo is for blackjack, so in a relative the setting waits."""
        return self.counting if rules.variant.counting else Counting.OFF

    @classmethod
    def restored(cls, data: dict[str, Any]) -> "Preferences":
        """Whatever is missing or unreadable takes its default."""
        switches = {name: data[name] for name in SWITCHES if isinstance(data.get(name), bool)}
        counting, pace = data.get("counting"), data.get("pace")
        return cls(
            **switches,
            counting=Counting(counting) if counting in _MODES else Counting.OFF,
            pace=Pace(pace) if pace in _PACES else Pace.STEADY,
        )


SWITCHES = tuple(field.name for field in fields(Preferences) if field.type is bool)
_MODES, _PACES = tuple(Counting), tuple(PACES)
