"""What a casino expects of a player, as questions. Keys are stored.

A sentence may have the blanks that `felt.blanks` fills.
"""

from typing import NamedTuple

from game.display.signals import SIGNALS
from game.engine.moves import Move


class Choice(NamedTuple):
    key: str
    label: str
    reply: str = ""
    drawing: str = ""


class Custom(NamedTuple):
    """The first choice is the right one. Unless it `insists` on that, the dealer takes any."""

    question: str
    choices: tuple[Choice, ...]
    went_well: str
    look_again: str
    insists: bool = True

    @property
    def right(self) -> Choice:
        return self.choices[0]


_SIGNALLED = {
    Move.HIT: Choice("tap", "Tap the felt"),
    Move.STAND: Choice("wave", "Wave a flat hand"),
    Move.DOUBLE: Choice("one", "Second bet beside, one finger"),
    Move.SPLIT: Choice("two", "Second bet beside, two fingers"),
}


def _signal(question: str, move: Move, other: Move, never: Choice) -> Custom:
    drawn = (_SIGNALLED[each]._replace(drawing=SIGNALS[each].drawing) for each in (move, other))
    knew, how = f"You knew the signal to {move}.", SIGNALS[move].how
    return Custom(question, (*drawn, never), knew, f"To {move}: {how[0].lower()}{how[1:]}")


_SAY_SO = Choice("say", "Only say so")
_ON_TOP = Choice("top", "Second bet on top of the first")

CUSTOMS = {
    "sit": Custom(
        "One seat is free, and a round is being played. What do you do?",
        (
            Choice(
                "wait",
                "Sit, and wait for the round to end",
                "Yes. Nod to the dealer, and keep your money in your hand until the cards "
                "are cleared.",
            ),
            Choice(
                "cash",
                "Put my cash down now",
                "Dealer: “Between rounds, please.” Nothing goes on the felt while cards are out.",
            ),
            Choice(
                "ask",
                "Ask to be dealt in",
                "Dealer: “Next round.” Nobody joins a round that has begun.",
            ),
        ),
        "You waited for the round to end before you bought in.",
        "Take a free seat, but buy in only between rounds.",
    ),
    "cash": Custom(
        "The round is over, and your betting box is marked “You”. "
        "Where does your {cash} in cash go, to be changed into chips?",
        (
            Choice(
                "felt",
                "On the felt, beside my betting box",
                "Yes. The dealer counts it out and gives you {cash} in chips. "
                "Your bet goes in your box, and stays untouched until the round is over.",
            ),
            Choice(
                "hand",
                "Into the dealer’s hand",
                "Dealer: “On the table, please.” A dealer may take nothing from your hand.",
            ),
            Choice(
                "box",
                "In my betting box",
                "Dealer: “Is all of that a bet?” Whatever lies in the box may be played.",
            ),
        ),
        "You laid your cash on the felt.",
        "Cash goes on the felt, outside the betting box, and never into the dealer’s hand.",
    ),
    "turn": Custom(
        "The cards are out, and {first} plays first. What do you do?",
        (
            Choice(
                "wait",
                "Wait until the dealer comes to me",
                "Yes. The dealer goes along the seats in order, and will look at you. "
                "Use the time to add up your cards, as nobody will do it for you.",
            ),
            Choice(
                "signal",
                "Signal my move now",
                "Dealer: “One moment, I’ll come to you.” Each seat finishes before the next.",
            ),
            Choice(
                "touch",
                "Pick up my cards",
                "Dealer: “Hands off the cards, please.” Cards dealt face up are never touched.",
            ),
        ),
        "You waited your turn, and left the cards alone.",
        "Wait until the dealer comes to you, and never touch cards that are dealt face up.",
    ),
    "hit": _signal("How do you ask for another card?", Move.HIT, Move.STAND, _SAY_SO),
    "stand": _signal("How do you stand?", Move.STAND, Move.HIT, _SAY_SO),
    "double": _signal("How do you double?", Move.DOUBLE, Move.SPLIT, _ON_TOP),
    "split": _signal("How do you split?", Move.SPLIT, Move.DOUBLE, _ON_TOP),
    "side-bet": Custom(
        "Dealer: “Perfect Pairs? It’s a side bet that your two cards match. "
        "Only {side_bet}, and it pays up to {prize} to 1.”",
        (
            Choice(
                "no",
                "No, thank you",
                "Good. That bet loses {side_edge} of what is put on it, where your main bet, "
                "played well, loses {edge}.",
            ),
            Choice(
                "yes",
                "Put {side_bet} on it",
                "It is on, for this round. But it loses {side_edge} of what is put on it, "
                "where your main bet, played well, loses {edge}.",
            ),
        ),
        "You said no to the side bet.",
        "Say no to side bets. Perfect Pairs loses {side_edge} of what is put on it.",
        insists=False,
    ),
    "colour-up": Custom(
        "It is time to go, and you hold {chips} in chips. What do you do with them?",
        (
            Choice(
                "colour",
                "Push them forward: “Colour up”",
                "Yes. The dealer swaps your small chips for large ones, which are easy to carry. "
                "The cash desk turns them into money.",
            ),
            Choice(
                "cash",
                "Ask the dealer for cash",
                "Dealer: “That’s at the cash desk.” A table takes money, and pays only chips.",
            ),
            Choice(
                "box",
                "Stack them in my betting box",
                "Dealer: “Is all of that a bet?” Whatever lies in the box may be played.",
            ),
        ),
        "You coloured up before you left.",
        "To leave, push your chips forward between rounds and say “colour up”. "
        "The cash desk turns them into money.",
    ),
}
