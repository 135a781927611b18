"""What an illustration needs of the rules. Where the reader's lack it, that alone is added."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from game.engine.hand import Hand
from game.engine.moves import Move, allowed, insurance_moves
from game.engine.rules import HOME, RELATIVES, STANDARD, Rules
from game.engine.variant import BLACKJACK, Variant

_BLACKJACK = Hand(("A", "K"))


def rules_for(game: Variant, asked: Rules, own: Rules = STANDARD) -> Rules:
    """The reader's rules if they are for this game, and otherwise its usual ones."""
    if game == BLACKJACK:
        return asked.or_blackjack
    return next((rules for rules in (asked, own) if rules.variant == game), RELATIVES[game.key])


@dataclass(frozen=True, slots=True)
class Need:
    """`name` completes “These rules have no…”."""

    name: str
    is_met: Callable[[Rules], bool]
    add: Callable[[Rules], Rules]

    def met(self, rules: Rules) -> Rules:
        """The rest stays the reader's, so that a verdict agrees with the figures around it."""
        return rules if self.is_met(rules) else self.add(rules)


NOTHING = Need("", lambda rules: True, lambda rules: rules)
DOUBLING = Need(
    "doubling",
    lambda rules: Move.DOUBLE in allowed(rules, Hand(("6", "5"))),
    lambda rules: replace(rules, double=STANDARD.double),
)
SPLITTING = Need(
    "splitting",
    lambda rules: Move.SPLIT in allowed(rules, Hand(("8", "8"))),
    lambda rules: replace(rules, hands=STANDARD.hands),
)
DOUBLING_AFTER_SPLIT = Need(
    "doubling after a split",
    lambda rules: (
        SPLITTING.is_met(rules)
        and Move.DOUBLE in allowed(rules, Hand(("8", "3"), from_split=True), 2)
    ),
    lambda rules: replace(DOUBLING.met(SPLITTING.met(rules)), double_after_split=True),
)
SURRENDER = Need(
    "surrender", lambda rules: bool(rules.surrender), lambda rules: replace(rules, surrender=True)
)
INSURANCE = Need(
    "insurance", lambda rules: rules.insurance, lambda rules: replace(rules, insurance=True)
)
EVEN_MONEY = Need(
    "even money",
    lambda rules: Move.EVEN_MONEY in insurance_moves(rules, _BLACKJACK, "A"),
    lambda rules: replace(rules, insurance=True, even_money=True),
)
INSURED_BLACKJACK = Need(
    "insurance for a blackjack",
    lambda rules: Move.INSURE in insurance_moves(rules, _BLACKJACK, "A"),
    lambda rules: replace(rules, insurance=True, even_money=False),
)
CHARLIE = Need(
    "Charlie",
    lambda rules: rules.charlie is not None,
    lambda rules: replace(rules, charlie=HOME.charlie),
)
