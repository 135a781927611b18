"""Which moves the rules allow a hand: one check behind both "may I?" and the move itself."""

from dataclasses import dataclass
from enum import StrEnum

from game.engine.cards import Card, is_ace, value
from game.engine.errors import CardError
from game.engine.hand import Hand, is_blackjack
from game.engine.rules import Rules


class Move(StrEnum):
    STAND = "stand"
    HIT = "hit"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    RESCUE = "rescue"
    DECLINE = "decline"
    INSURE = "insure"
    EVEN_MONEY = "even_money"


# In the order that breaks a tie between equal values.
PLAYS = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SPLIT, Move.SURRENDER, Move.RESCUE)


@dataclass(frozen=True, slots=True)
class Decision:
    """All that a player who must move can see, and nothing more.

    A hand `from_split` has its half of the pair first; `hands` counts those of its box.
    A `free` hand has none of the player's own money on it.
    """

    cards: tuple[Card, ...]
    up: Card
    moves: tuple[Move, ...]
    from_split: bool = False
    hands: int = 1
    free: bool = False

    @property
    def is_insurance(self) -> bool:
        return Move.DECLINE in self.moves

    @property
    def doubled(self) -> bool:
        return Move.RESCUE in self.moves

    @property
    def hand(self) -> Hand:
        return Hand(self.cards, from_split=self.from_split, doubled=self.doubled)


class Refusal(str):
    """A sentence, and the few words of it that fit on a button."""

    brief: str

    def __new__(cls, sentence: str, brief: str = "") -> "Refusal":
        made = super().__new__(cls, sentence)
        made.brief = brief
        return made


def refusal(
    rules: Rules, hand: Hand, hands: int, move: Move, up: Card | None = None
) -> Refusal | None:
    """Why the rules forbid this move to an unfinished hand, one of `hands`; None if they don't.

    With no `up` card, it is enough that some up card allows it.
    """
    one_card_ace = hand.is_split_ace and not rules.hit_split_aces
    match move:
        case Move.STAND:
            return None
        case Move.RESCUE:
            return _rescue_refusal(rules, hand)
        case Move.HIT | Move.DOUBLE | Move.SPLIT | Move.SURRENDER if hand.doubled:
            return Refusal("A doubled hand can only stand or be rescued.", "already doubled")
        case Move.HIT | Move.DOUBLE if one_card_ace:
            return Refusal("A split ace gets one card only.", "one card only")
        case Move.HIT:
            return None
        case Move.DOUBLE:
            return _double_refusal(rules, hand)
        case Move.SPLIT:
            return _split_refusal(rules, hand, hands)
        case Move.SURRENDER if not rules.surrender:
            return Refusal("These rules have no surrender.", "not at this table")
        case Move.SURRENDER if up and not rules.surrenders_against(up):
            return Refusal("These rules allow no surrender against an ace.", "not against an ace")
        case Move.SURRENDER if hand.from_split or len(hand.cards) > 2:
            return Refusal("You can surrender only as your first move.", "first move only")
        case Move.SURRENDER:
            return None
        case _:
            return Refusal(
                "That choice comes only at the start of a round, against a dealer’s ace."
            )


def allowed(rules: Rules, hand: Hand, hands: int = 1, up: Card | None = None) -> tuple[Move, ...]:
    """The moves of an unfinished hand, for a player who can afford them all."""
    return tuple(move for move in PLAYS if refusal(rules, hand, hands, move, up) is None)


def insurance_moves(rules: Rules, hand: Hand, up: Card) -> tuple[Move, ...]:
    """The choice that comes before play, if there is one."""
    if not (rules.insurance and is_ace(up)) or (rules.variant.every_21_wins and hand.is_blackjack):
        return ()
    sure_win = hand.is_blackjack and rules.even_money
    return (Move.DECLINE, Move.EVEN_MONEY if sure_win else Move.INSURE)


def is_free(rules: Rules, hand: Hand, move: Move) -> bool:
    """Whether the house would put up the stake for this double or split."""
    if move is Move.SPLIT:
        return rules.variant.splits_free(hand) and _is_pair(rules, hand)
    return move is Move.DOUBLE and rules.variant.doubles_free(hand)


def dealer_peeks(rules: Rules, up: Card) -> bool:
    return rules.peek and value(up) in (1, 10)


def ends_by_itself(rules: Rules, hand: Hand) -> bool:
    if hand.doubled and not rules.variant.rescue:
        return True
    return hand.total.points >= 21 or rules.is_charlie(len(hand.cards))


def decision_for(
    rules: Rules, cards: tuple[Card, ...], up: Card, *, doubled: bool = False, free: bool = False
) -> Decision:
    """What an unsplit hand must decide once insurance is past. For a blackjack: that offer."""
    hand = Hand(cards, from_split=free and is_blackjack(cards), doubled=doubled)
    if len(cards) < 2 + doubled:
        raise CardError(
            "A doubled hand has at least three cards."
            if doubled
            else "A hand needs at least two cards."
        )
    if doubled and not rules.variant.rescue:
        raise CardError("Under these rules a doubled hand has no move to make.")
    if free and not rules.variant.free_stakes:
        raise CardError("These rules have no free hands.")
    if hand.is_blackjack and (moves := insurance_moves(rules, hand, up)):
        return Decision(cards, up, moves)
    if hand.is_blackjack:
        raise CardError("That hand is a blackjack, so there is no move to make.")
    if hand.total.bust:
        raise CardError(f"That hand is bust at {hand.total.points}, so there is no move to make.")
    if rules.is_charlie(len(cards)):
        raise CardError(f"That hand is a {rules.charlie}-Card Charlie: there is no move to make.")
    if ends_by_itself(rules, hand):
        ends = "has won at once" if rules.variant.every_21_wins else "stands by itself"
        raise CardError(f"That hand is 21 and {ends}, so there is no move to make.")
    return Decision(cards, up, allowed(rules, hand, up=up), free=free)


def _is_pair(rules: Rules, hand: Hand) -> bool:
    return len(hand.cards) == 2 and rules.is_pair(*hand.cards)


def _rescue_refusal(rules: Rules, hand: Hand) -> Refusal | None:
    if not rules.variant.rescue:
        return Refusal("These rules have no rescue.", "not at this table")
    return None if hand.doubled else Refusal("Only a doubled hand can be rescued.", "doubles only")


def _double_refusal(rules: Rules, hand: Hand) -> Refusal | None:
    if rules.double == "none":
        return Refusal("These rules have no doubling.", "not at this table")
    if len(hand.cards) > 2 and not rules.variant.doubles_on_more_cards:
        return Refusal("You can double only on two cards.", "two cards only")
    if hand.from_split and not rules.double_after_split:
        return Refusal("These rules allow no double after a split.", "not after a split")
    if not rules.doubles_on(hand.total):
        totals = rules.double.replace("-", " to ")
        return Refusal(f"These rules allow a double only on hard {totals}.", f"hard {totals} only")
    return None


def _split_refusal(rules: Rules, hand: Hand, hands: int) -> Refusal | None:
    if rules.hands == 1:
        return Refusal("These rules have no splitting.", "not at this table")
    if not _is_pair(rules, hand):
        return Refusal(f"You can split only two cards of the same {rules.pairs}.", "pairs only")
    if hands >= rules.hands:
        return Refusal(
            f"These rules allow a split to {rules.hands} hands at most.",
            f"{rules.hands} hands at most",
        )
    if hand.is_split_ace and not rules.resplit_aces:
        return Refusal("These rules do not let aces split again.", "aces only once")
    return None
