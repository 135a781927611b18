"""One round, from the deal to the settlement. A move returns the next state or raises."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from game.engine import moves
from game.engine.amounts import BET_STEP, Amount, written
from game.engine.cards import Card
from game.engine.errors import BetError, CardError, MoveError
from game.engine.hand import Hand, Outcome, is_blackjack, total
from game.engine.moves import PLAYS, Decision, Move, Refusal
from game.engine.rules import Rules
from game.engine.settlement import INSURANCE_PAYS, INSURANCE_STAKE, pays, showdown

# Gives the round's first, second, third… card, counting from 0.
CardSource = Callable[[int], Card]

HOLE = 3


class Stage(StrEnum):
    INSURANCE = "insurance"
    PLAYING = "playing"
    FINISHED = "finished"


@dataclass(frozen=True, slots=True)
class Round:
    """`balance` is what the player had before the bet; `cards` are in dealing order."""

    rules: Rules
    bet: int
    balance: Amount
    cards: tuple[Card, ...]
    hands: tuple[Hand, ...]
    dealer: tuple[Card, ...]
    stage: Stage = Stage.INSURANCE
    moves: tuple[Move, ...] = ()
    active: int = 0
    insurance: Amount = 0

    @classmethod
    def deal(cls, rules: Rules, bet: int, balance: Amount, source: CardSource) -> "Round":
        check_bet(bet, balance)
        first, up, second, hole = cards = tuple(map(source, range(4)))
        hand = Hand((first, second), bet)
        dealt = cls(rules, bet, balance, cards, (hand,), (up, hole))
        choice = moves.insurance_moves(rules, hand, up)
        if choice and all(dealt.cost(move) <= dealt.spare for move in choice):
            return dealt
        return dealt._check_blackjacks()

    @property
    def finished(self) -> bool:
        return self.stage is Stage.FINISHED

    @property
    def forfeited(self) -> bool:
        return self.hands[0].outcome is Outcome.FORFEIT

    @property
    def hand(self) -> Hand:
        return self.hands[self.active]

    @property
    def up(self) -> Card:
        return self.dealer[0]

    @property
    def dealer_shown(self) -> tuple[Card, ...]:
        return self.dealer if self.finished else self.dealer[:1]

    @property
    def shown(self) -> tuple[Card, ...]:
        """Every card that the player has seen, in dealing order."""
        return self.cards if self.finished else self.cards[:HOLE] + self.cards[HOLE + 1 :]

    @property
    def peeked(self) -> bool:
        """Whether the dealer has looked for a blackjack before play."""
        decided_by_player = self.hands[0].is_blackjack
        past_insurance = self.stage is not Stage.INSURANCE
        return moves.dealer_peeks(self.rules, self.up) and past_insurance and not decided_by_player

    @property
    def staked(self) -> Amount:
        return sum(hand.bet for hand in self.hands) + self.insurance

    @property
    def spare(self) -> Amount:
        """What the player has left beside the stakes."""
        return self.balance - self.staked

    def result(self, hand: Hand) -> Amount:
        return hand.bet * pays(self.rules, hand.outcome) if hand.outcome else 0

    @property
    def insurance_result(self) -> Amount:
        if not self.finished:
            return 0
        won = is_blackjack(self.dealer) and not self.forfeited
        return self.insurance * INSURANCE_PAYS if won else -self.insurance

    @property
    def net(self) -> Amount:
        """What the round won or lost; nothing until it ends."""
        return sum(map(self.result, self.hands)) + self.insurance_result if self.finished else 0

    def cost(self, move: Move) -> Amount:
        """What the move adds to the stakes."""
        if move is Move.INSURE:
            return self.bet * INSURANCE_STAKE
        return self.bet if move in (Move.DOUBLE, Move.SPLIT) else 0

    def refusal(self, move: Move) -> Refusal | None:
        """Why this move is not on offer; None if it is."""
        if self.finished:
            return Refusal("The round is over.")
        if self.stage is Stage.INSURANCE:
            offered = moves.insurance_moves(self.rules, self.hand, self.up)
            first = Refusal("The dealer shows an ace: answer that offer first.", "answer first")
            return None if move in offered else first
        if reason := moves.refusal(self.rules, self.hand, len(self.hands), move):
            return reason
        if move in (Move.DOUBLE, Move.SPLIT) and self.cost(move) > self.spare:
            bet, spare = written(self.bet), written(self.spare)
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
        if self.stage is not Stage.PLAYING or self.bet <= self.spare:
            return ()
        allowed = moves.allowed(self.rules, self.hand, len(self.hands))
        return tuple(move for move in allowed if self.cost(move) > self.spare)

    @property
    def aces_stuck(self) -> bool:
        """Whether one-card aces stood by themselves, because another split was too dear."""
        if self.rules.hit_split_aces or self.bet <= self.spare:
            return False
        return any(
            Move.SPLIT in moves.allowed(self.rules, hand, len(self.hands))
            for hand in self.hands
            if hand.is_split_ace and len(hand.cards) == 2
        )

    @property
    def decision(self) -> Decision:
        if self.finished:
            raise MoveError("The round is over.")
        hand = self.hand
        return Decision(hand.cards, self.up, self.legal, hand.from_split, len(self.hands))

    def play(self, move: Move, source: CardSource) -> "Round":
        if reason := self.refusal(move):
            raise MoveError(reason)
        after, hand = replace(self, moves=(*self.moves, move)), self.hand
        match move:
            case Move.INSURE | Move.DECLINE:
                return replace(after, insurance=self.cost(move))._check_blackjacks()
            case Move.EVEN_MONEY:
                return after._with(replace(hand, outcome=Outcome.EVEN_MONEY))._settle()
            case Move.SURRENDER:
                return after._with(replace(hand, outcome=Outcome.SURRENDER))._settle()
            case Move.STAND:
                return after._next_hand(source)
            case Move.HIT:
                return after._draw(source)
            case Move.DOUBLE:
                return after._with(replace(hand, bet=2 * hand.bet, doubled=True))._draw(source)
            case Move.SPLIT:
                halves = (Hand((card,), self.bet, from_split=True) for card in hand.cards)
                return after._with(*halves)._draw(source)

    def forfeit(self) -> "Round":
        """Give the round up, and with it all that is staked."""
        if self.finished:
            raise MoveError("The round is over.")
        hands = tuple(replace(hand, outcome=Outcome.FORFEIT) for hand in self.hands)
        return replace(self, hands=hands, stage=Stage.FINISHED)

    def taken_back(self) -> "Round":
        """The round as it was before its last move."""
        return replay(self.rules, self.bet, self.balance, self.cards, self.moves[:-1])

    def _with(self, *hands: Hand) -> "Round":
        """The round with these hands in the active one's place."""
        left, right = self.hands[: self.active], self.hands[self.active + 1 :]
        return replace(self, hands=left + hands + right)

    def _check_blackjacks(self) -> "Round":
        if self.hand.is_blackjack or (self.rules.peek and is_blackjack(self.dealer)):
            return self._settle()
        return replace(self, stage=Stage.PLAYING)

    def _draw(self, source: CardSource) -> "Round":
        card = source(len(self.cards))
        hand = replace(self.hand, cards=(*self.hand.cards, card))
        if hand.total.bust:
            hand = replace(hand, outcome=Outcome.BUST)
        elif self.rules.is_charlie(len(hand.cards)):
            hand = replace(hand, outcome=Outcome.CHARLIE)
        after = replace(self._with(hand), cards=(*self.cards, card))
        done = hand.doubled or moves.ends_by_itself(self.rules, hand)
        if done or (hand.is_split_ace and after.legal == (Move.STAND,)):
            return after._next_hand(source)
        return after

    def _next_hand(self, source: CardSource) -> "Round":
        if self.active + 1 < len(self.hands):
            return replace(self, active=self.active + 1)._draw(source)
        cards, dealer = self.cards, self.dealer
        if any(hand.outcome is None for hand in self.hands):
            while self.rules.dealer_draws(total(dealer)):
                card = source(len(cards))
                cards, dealer = (*cards, card), (*dealer, card)
        return replace(self, cards=cards, dealer=dealer)._settle()

    def _settle(self) -> "Round":
        hands = tuple(
            hand if hand.outcome else replace(hand, outcome=showdown(hand, self.dealer))
            for hand in self.hands
        )
        return replace(self, hands=hands, stage=Stage.FINISHED)


def check_bet(bet: Amount, balance: Amount) -> None:
    if bet < BET_STEP:
        raise BetError(f"A bet must be at least {BET_STEP}.")
    if bet % BET_STEP:
        raise BetError(f"A bet must be a multiple of {BET_STEP}.")
    if bet > balance:
        raise BetError(f"A bet of {written(bet)} is more than the balance of {written(balance)}.")


def stacked(cards: Sequence[Card]) -> CardSource:
    """A source that deals exactly these cards."""

    def card(place: int) -> Card:
        if place >= len(cards):
            raise CardError(
                f"Too few cards to finish: the round needs more than the {len(cards)} given."
            )
        return cards[place]

    return card


def steps(
    rules: Rules, bet: int, balance: Amount, cards: Sequence[Card], played: Iterable[Move]
) -> Iterator[Round]:
    """The round as dealt, and after each move."""
    source = stacked(cards)
    state = Round.deal(rules, bet, balance, source)
    yield state
    for number, move in enumerate(played, start=1):
        if state.finished:
            raise MoveError(f"Move {number} ({move}) is one too many: the round is already over.")
        try:
            state = state.play(move, source)
        except MoveError as error:
            raise MoveError(f"Move {number} ({move}) is not allowed. {error}") from None
        yield state


def replay(
    rules: Rules, bet: int, balance: Amount, cards: Sequence[Card], played: Iterable[Move]
) -> Round:
    *_, last = steps(rules, bet, balance, cards, played)
    return last
