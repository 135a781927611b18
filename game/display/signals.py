"""The hand signal that makes each move at a real table. img/signals.svg draws them."""

from typing import NamedTuple

from game.engine.moves import Move


class Signal(NamedTuple):
    """`how` tells someone to make it, and `made` says that they have."""

    drawing: str
    how: str
    made: str


_WAVE = Signal("stand", "Wave a flat hand over your cards.", "You wave a flat hand.")

# Even money is only spoken.
SIGNALS = {
    Move.HIT: Signal("hit", "Tap the felt behind your cards.", "You tap the felt."),
    Move.STAND: _WAVE,
    Move.DOUBLE: Signal(
        "double",
        "Put a second bet beside the first, and hold up one finger.",
        "A second bet, and one finger.",
    ),
    Move.SPLIT: Signal(
        "split",
        "Put a second bet beside the first, and hold up two fingers.",
        "A second bet, and two fingers.",
    ),
    Move.SURRENDER: Signal(
        "surrender",
        "Say “surrender”, and draw a line behind your bet.",
        "You say it, and draw a line.",
    ),
    Move.INSURE: Signal(
        "insure", "Put half your bet on the insurance line.", "Half a bet goes on the line."
    ),
    Move.DECLINE: _WAVE,
}

# Each under its name, for course/_signals.html.
TAUGHT = {
    "Hit": SIGNALS[Move.HIT],
    "Stand, or decline": _WAVE,
    "Double": SIGNALS[Move.DOUBLE],
    "Split": SIGNALS[Move.SPLIT],
    "Surrender": SIGNALS[Move.SURRENDER],
}
