"""One round, from the deal to the settlement. A move returns the next state or raises."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum

from game.engine import moves, settlement
from game.engine.amounts import Amount, written
from game.engine.boxes import Box, Boxes, check_bets, check_side_bets
from game.engine.cards import Card
from game.engine.errors import MoveError
from game.engine.hand import Hand, Outcome, is_blackjack, total
from game.engine.moves import PLAYS, Decision, Move, Refusal
from game.engine.rules import Rules
from game.engine.settlement import INSURANCE_PAYS, INSURANCE_STAKE, SideResult
from game.engine.side_bets import Side

# Gives the round's first, second, third… card, counting from 0.
CardSource = Callable[[int], Card]
# A plain amount is one box of the player's own.
Bets = int | Boxes

# A hand takes 30 points at most, and a deck holds 340. So the cards always last.
# A relative's deck may hold less, but it has more decks than a table could fill.
HANDS_A_DECK = 10


class Stage(StrEnum):
    INSURANCE = "insurance"
    PLAYING = "playing"
    FINISHED = "finished"


def hole_place(boxes: int = 1) -> int:
    return 2 * boxes + 1


def box_places(boxes: int, box: int) -> tuple[int, int]:
    return box, boxes + 1 + box


def _as_dealt(boxes: Boxes, cards: tuple[Card, ...], box: int) -> Hand:
    first, second = places = box_places(len(boxes), box)
    return Hand((cards[first], cards[second]), boxes[box].bet, box=box, places=places)


@dataclass(frozen=True, slots=True)
class Round:
    """`balance` is what the player had before the bets; `cards` are in dealing order.

    `hands` and `moves` are those of the whole table, and `movers` has the box that made each move.
    Stakes and results are the player's own, and leave the others' out.
    """

    rules: Rules
    boxes: Boxes
    balance: Amount
    cards: tuple[Card, ...]
    hands: tuple[Hand, ...]
    dealer: tuple[Card, ...]
    insured: tuple[Amount, ...]
    stage: Stage = Stage.INSURANCE
    moves: tuple[Move, ...] = ()
    movers: tuple[int, ...] = ()
    active: int = 0

    @classmethod
    def deal(cls, rules: Rules, bets: Bets, balance: Amount, source: CardSource) -> "Round":
        boxes = bets if isinstance(bets, tuple) else (Box(bets),)
        check_bets(boxes, balance)
        check_side_bets(rules, any(box.staked > box.bet for box in boxes))
        up = len(boxes)
        cards = tuple(map(source, range(hole_place(up) + 1)))
        hands = tuple(_as_dealt(boxes, cards, box) for box in range(up))
        dealt = cls(rules, boxes, balance, cards, hands, (cards[up], cards[-1]), (0,) * up)
        return dealt._offer(0, source)

    @property
    def finished(self) -> bool:
        return self.stage is Stage.FINISHED

    @property
    def forfeited(self) -> bool:
        return self.finished and any(hand.outcome is Outcome.FORFEIT for hand in self.hands)

    @property
    def hand(self) -> Hand:
        return self.hands[self.active]

    @property
    def box(self) -> Box:
        """That of the hand to play."""
        return self.boxes[self.hand.box]

    @property
    def bet(self) -> int:
        return self.box.bet

    def hands_of(self, box: int) -> tuple[Hand, ...]:
        return tuple(hand for hand in self.hands if hand.box == box)

    def as_dealt(self, box: int) -> Hand:
        return _as_dealt(self.boxes, self.cards, box)

    def owns(self, box: int) -> bool:
        return self.boxes[box].own

    @property
    def own_hands(self) -> tuple[Hand, ...]:
        return tuple(hand for hand in self.hands if self.owns(hand.box))

    @property
    def own_moves(self) -> tuple[Move, ...]:
        made = zip(self.moves, self.movers, strict=True)
        return tuple(move for move, box in made if self.owns(box))

    @property
    def own_bets(self) -> tuple[int, ...]:
        """The opening ones, with no side bet."""
        return tuple(box.bet for box in self.boxes if box.own)

    @property
    def up(self) -> Card:
        return self.dealer[0]

    @property
    def dealer_shown(self) -> tuple[Card, ...]:
        return self.dealer if self.finished else self.dealer[:1]

    @property
    def dealer_places(self) -> tuple[int, ...]:
        drawn = range(len(self.cards) - len(self.dealer[2:]), len(self.cards))
        return (len(self.boxes), hole_place(len(self.boxes)), *drawn)

    @property
    def shown(self) -> tuple[Card, ...]:
        """Every card that the player has seen, in dealing order."""
        hole = hole_place(len(self.boxes))
        return self.cards if self.finished else self.cards[:hole] + self.cards[hole + 1 :]

    @property
    def peeked(self) -> bool:
        """Whether the dealer has looked for a blackjack before play."""
        if self.stage is Stage.INSURANCE or not moves.dealer_peeks(self.rules, self.up):
            return False
        return not all(hand.is_blackjack for hand in self.hands)

    @property
    def side_bets(self) -> list[SideResult]:
        """The cards as dealt decide them, and they are paid with the round."""
        found = []
        for n, box in enumerate(self.boxes):
            for side in filter(box.on, Side) if box.staked > box.bet else ():
                win = None if self.forfeited else side.made((*self.as_dealt(n).cards, self.up))
                found.append(SideResult(n, side, box.on(side), win))
        return found

    @property
    def insurance(self) -> Amount:
        return sum(stake for box, stake in enumerate(self.insured) if stake and self.owns(box))

    @property
    def staked(self) -> Amount:
        on_the_side = sum(box.pairs + box.poker for box in self.boxes)
        return sum(hand.bet for hand in self.own_hands) + on_the_side + self.insurance

    @property
    def spare(self) -> Amount:
        """What the player has left beside the stakes."""
        return self.balance - self.staked

    def spare_of(self, box: int) -> Amount:
        """The same for whoever pays for this box."""
        if not self.boxes[box].name:
            return self.spare
        return (
            self.boxes[box].purse - sum(hand.bet for hand in self.hands_of(box)) - self.insured[box]
        )

    def seen_by(self, name: str) -> "Round":
        """Of a round among neighbours: with that one's box, if it has one, as the player's own."""
        purse = sum(box.purse for box in self.boxes if box.name == name)
        boxes = tuple(Box(box.bet) if box.name == name else box for box in self.boxes)
        return replace(self, boxes=boxes, balance=purse)

    def result(self, hand: Hand) -> Amount:
        return settlement.result(self.rules, hand)

    @property
    def insurance_result(self) -> Amount:
        if not (self.finished and (stake := self.insurance)):
            return 0
        won = is_blackjack(self.dealer) and not self.forfeited
        return stake * INSURANCE_PAYS if won else -stake

    @property
    def net(self) -> Amount:
        """What the round won or lost; nothing until it ends."""
        if not self.finished:
            return 0
        on_the_side = sum(side_bet.net for side_bet in self.side_bets)
        return sum(map(self.result, self.own_hands)) + self.insurance_result + on_the_side

    @property
    def full(self) -> bool:
        """Whether the table holds all the hands that its cards can serve."""
        return len(self.hands) >= HANDS_A_DECK * self.rules.decks

    def cost(self, move: Move) -> Amount:
        """What the move adds to the stakes."""
        if move is Move.INSURE:
            return self.bet * INSURANCE_STAKE
        return self.bet if move in (Move.DOUBLE, Move.SPLIT) and not self.is_free(move) else 0

    def is_free(self, move: Move) -> bool:
        return moves.is_free(self.rules, self.hand, move)

    def refusal(self, move: Move) -> Refusal | None:
        """Why this move is not on offer; None if it is."""
        if self.finished:
            return Refusal("The round is over.")
        if self.stage is Stage.INSURANCE:
            offered = moves.insurance_moves(self.rules, self.hand, self.up)
            first = Refusal("The dealer shows an ace: answer that offer first.", "answer first")
            return None if move in offered else first
        if move is Move.STAND:
            return None
        if reason := self._forbids(self.hand, move):
            return reason
        if not self._affords(move):
            bet, spare = written(self.bet), written(self.spare_of(self.hand.box))
            return Refusal(f"A {move} takes {bet} more, and you have {spare}.", f"needs {bet} more")
        return None

    @property
    def legal(self) -> tuple[Move, ...]:
        if self.stage is Stage.INSURANCE:
            return moves.insurance_moves(self.rules, self.hand, self.up)
        return tuple(move for move in PLAYS if self.refusal(move) is None)

    @property
    def unaffordable(self) -> tuple[Move, ...]:
        """The moves that the rules allow and the player cannot pay for."""
        if self.stage is not Stage.PLAYING:
            return ()
        dear = (move for move in (Move.DOUBLE, Move.SPLIT) if not self._affords(move))
        return tuple(move for move in dear if not self._forbids(self.hand, move))

    @property
    def aces_stuck(self) -> bool:
        """Whether one-card aces stood by themselves, because another split was too dear."""
        return not self.rules.hit_split_aces and any(
            hand.bet > self.spare and not self._forbids(hand, Move.SPLIT)
            for hand in self.own_hands
            if hand.is_split_ace
            and len(hand.cards) == 2
            and not moves.is_free(self.rules, hand, Move.SPLIT)
        )

    @property
    def decision(self) -> Decision:
        if self.finished:
            raise MoveError("The round is over.")
        hand, hands = self.hand, len(self.hands_of(self.hand.box))
        return Decision(hand.cards, self.up, self.legal, hand.from_split, hands, not hand.bet)

    def play(self, move: Move, source: CardSource) -> "Round":
        if reason := self.refusal(move):
            raise MoveError(reason)
        hand, onward = self.hand, self.active + 1
        after = replace(self, moves=(*self.moves, move), movers=(*self.movers, hand.box))
        match move:
            case Move.INSURE:
                insured = (*self.insured[: hand.box], self.cost(move), *self.insured[onward:])
                return replace(after, insured=insured)._offer(onward, source)
            case Move.DECLINE:
                return after._offer(onward, source)
            case Move.EVEN_MONEY:
                paid = replace(hand, outcome=Outcome.EVEN_MONEY)
                return after._with(paid)._offer(onward, source)
            case Move.SURRENDER | Move.RESCUE:
                return after._with(replace(hand, outcome=Outcome(move)))._turn(onward, source)
            case Move.STAND:
                return after._turn(onward, source)
            case Move.HIT:
                return after._draw(source)
            case Move.DOUBLE:
                return after._with(replace(self._staked_on(hand, move), doubled=True))._draw(source)
            case Move.SPLIT:
                first, second = (
                    replace(hand, cards=(card,), places=(place,), from_split=True)
                    for card, place in zip(hand.cards, hand.places, strict=True)
                )
                new = self._staked_on(replace(second, bet=0, free=0), move)
                return after._with(first, new)._draw(source)

    def forfeit(self) -> "Round":
        """Give the round up, and with it all that is staked."""
        if self.finished:
            raise MoveError("The round is over.")
        hands = tuple(
            replace(hand, outcome=Outcome.FORFEIT) if self.owns(hand.box) else hand
            for hand in self.hands
        )
        return replace(self, hands=hands, stage=Stage.FINISHED)

    def _forbids(self, hand: Hand, move: Move) -> Refusal | None:
        splitting = move is Move.SPLIT
        hands = len(self.hands_of(hand.box)) if splitting else 1
        reason = moves.refusal(self.rules, hand, hands, move, self.up)
        if reason or not (splitting and self.full):
            return reason
        return Refusal(
            f"The table holds {len(self.hands)} hands, and the cards might not last for more.",
            "table is full",
        )

    def _affords(self, move: Move) -> bool:
        cost = self.cost(move)
        bottomless = self.box.computer and not self.box.name
        return not cost or bottomless or cost <= self.spare_of(self.hand.box)

    def _staked_on(self, hand: Hand, move: Move) -> Hand:
        """With one more opening bet on it: the player's, or the house's if the move is free."""
        if self.is_free(move):
            return replace(hand, free=hand.free + self.bet)
        return replace(hand, bet=hand.bet + self.bet)

    def _with(self, *hands: Hand) -> "Round":
        """The round with these hands in the active one's place."""
        left, right = self.hands[: self.active], self.hands[self.active + 1 :]
        return replace(self, hands=left + hands + right)

    def _offer(self, start: int, source: CardSource) -> "Round":
        """Insurance to the next box that can take it, from `start` on. After the last, the peek."""
        for place in range(start, len(self.hands)):
            choice = moves.insurance_moves(self.rules, self.hands[place], self.up)
            if choice and all(map((asked := replace(self, active=place))._affords, choice)):
                return asked
        if self.rules.peek and is_blackjack(self.dealer):
            return self._settle()
        return self._turn(0, source)

    def _draw(self, source: CardSource) -> "Round":
        place, held = len(self.cards), self.hand
        card = source(place)
        hand = replace(held, cards=(*held.cards, card), places=(*held.places, place))
        if outcome := settlement.at_once(self.rules, hand):
            hand = replace(hand, outcome=outcome)
        after = replace(self._with(hand), cards=(*self.cards, card))
        done = moves.ends_by_itself(self.rules, hand)
        if done or (hand.is_split_ace and after.legal == (Move.STAND,)):
            return after._turn(self.active + 1, source)
        return after

    def _turn(self, start: int, source: CardSource) -> "Round":
        """To the next hand with a move to make, from `start` on. After the last, the dealer."""
        for place in range(start, len(self.hands)):
            if self.hands[place].standing:
                asked = replace(self, active=place, stage=Stage.PLAYING)
                return asked._draw(source) if len(asked.hand.cards) == 1 else asked
        cards, dealer = self.cards, self.dealer
        if any(hand.standing for hand in self.hands):
            while self.rules.dealer_draws(total(dealer)):
                card = source(len(cards))
                cards, dealer = (*cards, card), (*dealer, card)
        return replace(self, cards=cards, dealer=dealer)._settle()

    def _settle(self) -> "Round":
        def settled(hand: Hand) -> Hand:
            return replace(hand, outcome=settlement.showdown(self.rules, hand, self.dealer))

        hands = tuple(hand if hand.outcome else settled(hand) for hand in self.hands)
        return replace(self, hands=hands, stage=Stage.FINISHED)
