"""A round played again from its cards and its moves."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from game.engine.amounts import Amount
from game.engine.cards import Card
from game.engine.errors import CardError, MoveError
from game.engine.moves import Move
from game.engine.round import Bets, CardSource, Round
from game.engine.rules import Rules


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
    rules: Rules, bets: Bets, balance: Amount, cards: Sequence[Card], played: Iterable[Move]
) -> Iterator[Round]:
    """The round as dealt, and after each move."""
    source = stacked(cards)
    state = Round.deal(rules, bets, balance, source)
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
    rules: Rules, bets: Bets, balance: Amount, cards: Sequence[Card], played: Iterable[Move]
) -> Round:
    *_, last = steps(rules, bets, balance, cards, played)
    return last


def own_turns(states: Sequence[Round]) -> list[tuple[Round, Move]]:
    """Each move of the player's, with the round as it stood. `states` are as `steps` gives them."""
    made = zip(states, states[-1].moves, strict=False)
    return [(state, move) for state, move in made if state.owns(state.hand.box)]


@lru_cache(maxsize=512)
def earlier(state: Round, moves: int) -> Round:
    """The round as it stood after so many of its moves."""
    return replay(state.rules, state.boxes, state.balance, state.cards, state.moves[:moves])


def taken_back(state: Round) -> Round:
    """The round as it was before the player's last move."""
    return earlier(state, max(n for n, box in enumerate(state.movers) if state.owns(box)))


def purse_of_box(state: Round) -> Amount:
    """What the player has for the box in play: its stakes, and whatever is spare."""
    box = state.hand.box
    return state.spare + state.insured[box] + sum(hand.bet for hand in state.hands_of(box))


def alone(state: Round, bet: int, balance: Amount) -> Round:
    """The box in play, as if it had been the only one."""
    box = state.hand.box
    held = (place for hand in state.hands_of(box) for place in hand.places)
    source = stacked([state.cards[place] for place in sorted((*state.dealer_places, *held))])
    lone = Round.deal(state.rules, bet, balance, source)
    for move, mover in zip(state.moves, state.movers, strict=True):
        # Another box may since have taken the chips that insurance was offered on.
        if mover == box and (move is not Move.DECLINE or move in lone.legal):
            lone = lone.play(move, source)
    return lone
