"""Every way a round can end, each found by having the engine play such a round."""

from dataclasses import dataclass
from typing import NamedTuple

from game.display.addresses import replay_address
from game.display.vocabulary import CHIPS, POINTS
from game.engine.amounts import Amount
from game.engine.game_types import GameType
from game.engine.hand import total
from game.engine.round import Round
from game.engine.rules import CHOICES, HOME, Rules
from guide import required_rules
from guide.stacked_decks import played

# For each table: what it needs of the rules, and its rounds as (what happens, cards, moves).
_TABLES: dict[str, tuple[required_rules.Need, list[tuple[str, str, str]]]] = {
    "plain": (
        required_rules.NOTHING,
        [
            ("Your total is higher", "K 9 Q T", "stand"),
            ("The dealer busts", "T 6 3 K Q", "stand"),
            ("You draw to 21 and win", "7 9 4 K Q", "hit"),
            ("The totals are equal", "K 9 9 Q", "stand"),
            ("The dealer’s total is higher", "K Q 8 9", "stand"),
            ("You bust", "K 8 6 9 Q", "hit"),
        ],
    ),
    "blackjack": (
        required_rules.NOTHING,
        [
            ("Only you have blackjack", "A 9 K 8", ""),
            ("You both have blackjack", "A K Q A", ""),
            ("Only the dealer has blackjack", "K Q 9 A", "stand"),
        ],
    ),
    "double": (
        required_rules.DOUBLING,
        [
            ("You double and win", "6 6 5 K 9 2", "double"),
            ("You double and push", "6 8 5 K 7", "double"),
            ("You double and lose", "6 9 5 K 4", "double"),
        ],
    ),
    "split": (
        required_rules.SPLITTING,
        [
            ("Both hands win", "8 7 8 K Q J", "split stand stand"),
            ("One wins, one pushes", "8 7 8 K Q 9", "split stand stand"),
            ("One wins, one loses", "8 7 8 K Q 7", "split stand stand"),
            ("Both hands lose", "8 9 8 K Q J", "split stand stand"),
            ("Split aces each draw a king and win", "A 7 A Q K K", "split"),
        ],
    ),
    "split_double": (
        required_rules.DOUBLING_AFTER_SPLIT,
        [
            ("You double one hand, and both win", "8 7 8 K 3 9 Q", "split double stand"),
            ("You double both, and both lose", "8 7 8 K 3 4 2 5", "split double double"),
        ],
    ),
    "surrender": (required_rules.SURRENDER, [("You surrender", "K Q 6 9", "surrender")]),
    "insurance": (
        required_rules.INSURANCE,
        [
            ("Insured; the dealer has blackjack", "K A 9 Q", "insure stand"),
            ("Insured; no blackjack, and you win", "K A Q 8", "insure stand"),
            ("Insured; no blackjack, and you push", "K A 9 8", "insure stand"),
            ("Insured; no blackjack, and you lose", "K A 8 9", "insure stand"),
        ],
    ),
    "even_money": (
        required_rules.EVEN_MONEY,
        [("You have blackjack and take even money", "A A K 9", "even_money")],
    ),
    "insured_blackjack": (
        required_rules.INSURED_BLACKJACK,
        [
            ("You insure a blackjack; the dealer has one too", "A A K Q", "insure"),
            ("You insure a blackjack; the dealer has none", "A A K 9", "insure"),
        ],
    ),
    "charlie": (
        required_rules.CHARLIE,
        [("You make a Charlie", "2 Q 3 K 2 3 4 2 A", "hit hit hit hit hit")],
    ),
}


class Ending(NamedTuple):
    what: str
    staked: Amount
    net: Amount
    replay: str

    @property
    def tone(self) -> str:
        return "gain" if self.net > 0 else "loss" if self.net < 0 else ""


@dataclass(frozen=True, slots=True)
class Payouts:
    """`rules` are the reader's, with what such rounds `need` added if they lack it."""

    rules: Rules
    need: required_rules.Need
    endings: list[Ending]


class BlackjackWins(NamedTuple):
    """One payout, as each game names it, and what it wins on each bet of the points game."""

    odds: str
    times: str
    wins: list[Amount]
    in_force: bool


def payouts(rules: Rules) -> dict[str, Payouts]:
    tables = {}
    for name, (need, rounds) in _TABLES.items():
        allowing = need.met(rules)
        endings = [_ending(what, played(allowing, cards, moves)) for what, cards, moves in rounds]
        tables[name] = Payouts(allowing, need, endings)
    return tables


def blackjack_wins(rules: Rules) -> list[BlackjackWins]:
    each = (rules.changed("blackjack", odds) for odds in CHOICES["blackjack"])
    return [
        BlackjackWins(
            CHIPS.payout(paying),
            POINTS.payout(paying),
            [played(paying, "A 9 K 8", "", bet).net for bet in GameType.POINTS.format.bets],
            in_force=paying == rules,
        )
        for paying in sorted(each, key=lambda paying: -paying.payout)
    ]


@dataclass(frozen=True, slots=True)
class KitchenRound:
    """Three players of the Home game, against one dealer's hand."""

    dealer: int
    endings: list[Ending]

    @property
    def dealers_net(self) -> Amount:
        return -sum(ending.net for ending in self.endings)


def kitchen_round() -> KitchenRound:
    rounds = {
        "A blackjack": played(HOME, "A 9 K T"),
        "Stood on 20": played(HOME, "Q 9 J T", "stand"),
        "Doubled 11, and drew a 5": played(HOME, "6 9 5 T 5", "double"),
    }
    (dealer,) = {total(state.dealer).points for state in rounds.values()}
    return KitchenRound(dealer, [_ending(what, state) for what, state in rounds.items()])


def _ending(what: str, state: Round) -> Ending:
    return Ending(what, state.staked, state.net, replay_address(state))
