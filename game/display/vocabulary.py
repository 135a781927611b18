"""The words that differ between points and chips. With points there is no betting talk."""

from dataclasses import dataclass
from decimal import Decimal

from game.engine.amounts import Amount
from game.engine.game_types import GameType
from game.engine.moves import Move
from game.engine.rules import Rules
from game.engine.variant import Bonus

_MOVES = {
    Move.STAND: ("Stand", "standing", "stand"),
    Move.HIT: ("Hit", "hitting", "hit"),
    Move.DOUBLE: ("Double", "doubling", "double"),
    Move.SPLIT: ("Split", "splitting", "split"),
    Move.SURRENDER: ("Surrender", "surrendering", "surrender"),
    Move.RESCUE: ("Rescue", "rescuing", "rescue"),
    Move.DECLINE: ("Decline", "declining", "decline"),
    Move.INSURE: ("Insure", "insuring", "insure"),
}


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """Phrases are whole, with named blanks for `str.format`. A bet is drawn as `piece`s."""

    unit: str
    title: str
    game_name: str
    piece: str
    sizes: tuple[int, ...]
    bet_name: str
    even_money: tuple[str, str, str]
    odds: str
    blackjack_pays: str
    insurance_pays: str
    even_money_offer: str
    even_money_taken: str
    blackjack_dealt: str
    bonus_pays: str
    stake: str
    all_staked: str
    round_stake: str
    emblem: str

    def move_name(self, move: Move) -> str:
        return _MOVES.get(move, self.even_money)[0]

    def doing(self, move: Move) -> str:
        return _MOVES.get(move, self.even_money)[1]

    def verb(self, move: Move) -> str:
        return _MOVES.get(move, self.even_money)[2]

    def bonus(self, bonus: Bonus) -> str:
        return self.bonus_pays.format(bonus=bonus.name, payout=self.prize(bonus.pays))

    def ran_out(self, left: Amount) -> str:
        """Of a game that ended with less than the smallest bet."""
        return f"Too few {self.unit} left" if left else f"Out of {self.unit}"

    def piece_of(self, size: int) -> str:
        return f"{self.piece}-{size}"

    def payout(self, rules: Rules) -> str:
        """What a blackjack wins: 1.5× in points, 3 to 2 in chips."""
        return self.prize(rules.payout)

    def prize(self, pays: Amount) -> str:
        won, staked = pays.as_integer_ratio()
        return self.odds.format(won=won, staked=staked, times=Decimal(won) / staked)


POINTS = Vocabulary(
    unit="points",
    title="Points",
    game_name="Points game",
    piece="counter",
    sizes=(10, 20, 50, 100),
    bet_name="amount",
    even_money=("Sure win", "taking the sure win", "take the sure win"),
    odds="{times}×",
    blackjack_pays="Blackjack wins {payout}",
    insurance_pays="Insurance wins {times}×",
    even_money_offer="Blackjack! Take a sure win of {bet}, or decline and win {full} "
    "unless the dealer has one too.",
    even_money_taken="You take the sure win.",
    blackjack_dealt="Blackjack! It wins {payout}.",
    bonus_pays="{bonus} wins {payout}",
    stake="{bet} points in play",
    all_staked="the {bets} points you put in play",
    round_stake="{bet} in play",
    emblem="counter-20",
)
CHIPS = Vocabulary(
    unit="chips",
    title="Chips",
    game_name="Chips game",
    piece="chip",
    sizes=(5, 25, 100, 500),
    bet_name="bet",
    even_money=("Even money", "taking even money", "take even money"),
    odds="{won} to {staked}",
    blackjack_pays="Blackjack pays {payout}",
    insurance_pays="Insurance pays {times} to 1",
    even_money_offer="Blackjack! Take even money, {bet}, or decline and win {full} "
    "unless the dealer has one too.",
    even_money_taken="You take even money.",
    blackjack_dealt="Blackjack! It pays {payout}.",
    bonus_pays="{bonus} pays {payout}",
    stake="a bet of {bet} chips",
    all_staked="the {bets} chips you bet",
    round_stake="Bet {bet}",
    emblem="chip-100",
)

_BY_UNIT = {words.unit: words for words in (POINTS, CHIPS)}


def vocabulary_of(game_type: GameType) -> Vocabulary:
    return _BY_UNIT[game_type.format.unit]
