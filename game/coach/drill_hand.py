"""A round stopped at a decision, as a drill deals it. Its text is that of a /replay/ address."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement
from random import Random
from typing import Any
from urllib.parse import parse_qsl

from game.advice.solution_cache import kept_by_rules
from game.coach.syllabus import EVEN_MONEY, INSURANCE, Ranks, Topic, cell_of
from game.engine.amounts import BET_STEP, Amount, written
from game.engine.cards import DECK, Card, value
from game.engine.errors import MoveError
from game.engine.hand import Hand, is_blackjack
from game.engine.moves import Move, decision_for, ends_by_itself, insurance_moves
from game.engine.notation import read_amount, read_cards, read_moves, suited
from game.engine.replay import alone, purse_of_box, replay
from game.engine.round import Round, hole_place
from game.engine.rules import Rules
from game.engine.shoe import check_in_shoe
from game.solver import Solution
from game.solver.shoe import KINDS

BET = 10
PLENTY = 100

MOST_CARDS = 4


@dataclass(frozen=True, slots=True)
class DrillHand:
    cards: tuple[Card, ...]
    moves: tuple[Move, ...] = ()
    balance: Amount = PLENTY

    @classmethod
    def of(cls, state: Round) -> "DrillHand":
        """The same decision, alone and for a drill's bet. What was too dear still is."""
        balance = purse_of_box(state) * BET // state.bet // BET_STEP * BET_STEP
        lone = alone(state, BET, min(balance, PLENTY))
        return cls(lone.cards, lone.moves, lone.balance)

    @classmethod
    def read(cls, params: Mapping[str, Any], rules: Rules) -> "DrillHand":
        cards = suited(read_cards(params.get("cards", "")), rules)
        balance = read_amount(params.get("balance") or str(PLENTY), "balance")
        hand = cls(cards, read_moves(params.get("moves", "")), balance)
        state = hand.round(rules)
        check_in_shoe(state.cards, rules)
        if state.finished:
            raise MoveError("That round is over, so there is no move to practise.")
        return cls(state.cards, state.moves, balance)

    @classmethod
    def restored(cls, query: str) -> "DrillHand":
        fields = dict(parse_qsl(query, keep_blank_values=True))
        balance = read_amount(fields["balance"], "balance")
        return cls(read_cards(fields["cards"]), read_moves(fields["moves"]), balance)

    @property
    def fields(self) -> dict[str, str]:
        return {
            "cards": ",".join(self.cards),
            "moves": ",".join(self.moves),
            "balance": written(self.balance, grouped=False),
        }

    @property
    def query(self) -> str:
        return "&".join(f"{name}={text}" for name, text in self.fields.items())

    def without_hole(self) -> "DrillHand":
        """For one that can be opened in Practice while its real round is still in play."""
        shown = self.cards[: hole_place()], self.cards[hole_place() + 1 :]
        stand_in = next(c for c in DECK if 2 <= value(c) <= 9 and c not in shown[0] + shown[1])
        return replace(self, cards=(*shown[0], stand_in, *shown[1]))

    def round(self, rules: Rules) -> Round:
        return replay(rules, BET, self.balance, self.cards, self.moves)


def deal(rules: Rules, topic: Topic, random: Random, ranks: Ranks = ()) -> DrillHand:
    """One of the topic's hands, or these `ranks` of it."""
    shoe = random.sample(rules.deck, len(rules.deck)) * rules.decks

    def take(wanted: Card) -> Card:
        """A rank that the deck lacks gives way to another of its value."""
        alike = (card for card in shoe if value(card) == value(wanted))
        shoe.remove(card := next((c for c in shoe if c.startswith(wanted)), None) or next(alike))
        return card

    first, second, *drawn = map(take, ranks or random.choice(topic.hands))
    moves = [Move.HIT] * len(drawn)
    if topic.doubled:
        moves[-1] = Move.DOUBLE
    if topic.free:
        # The hand with the player's own bet doubles to 21, and so is out of the way.
        kept = map(take, (first[0], str(11 - value(first)), "K"))
        (other_half, *own), moves = kept, [Move.SPLIT, Move.DOUBLE, *moves]
        first, second, drawn = other_half, first, [*own, second, *drawn]
    else:
        first, second = random.sample((first, second), 2)
    up = take(next(card for card in shoe if value(card) == value(topic.up)))
    hole = next(card for card in shoe if not is_blackjack((up, card)))
    if topic.cell not in (INSURANCE, EVEN_MONEY) and insurance_moves(rules, Hand(()), up):
        moves.insert(0, Move.DECLINE)
    return DrillHand((first, up, second, hole, *drawn), tuple(moves))


def deal_longer(solution: Solution, topic: Topic, random: Random) -> DrillHand | None:
    """The same in three cards or more, if a player who follows the chart ever holds it so."""
    hands = _longer_hands(solution, topic.up).get(topic.cell)
    if not hands:
        return None
    ranks = random.choice(hands)
    courts = tuple(random.choice("TJQK") if rank == "T" else rank for rank in ranks)
    return deal(solution.rules, topic, random, courts)


@kept_by_rules(40)
def _longer_hands(solution: Solution, up: str) -> dict[str, list[Ranks]]:
    rules, by_cell = solution.rules, defaultdict(list)

    def playable(cards: Ranks) -> bool:
        in_shoe = (*cards, up).count(cards[-1]) <= 4 * rules.decks
        return in_shoe and not ends_by_itself(rules, Hand(cards))

    hands: list[Ranks] = list(filter(playable, combinations_with_replacement(KINDS, 2)))
    for _ in range(2, MOST_CARDS):
        hit = (h for h in hands if solution.chart_move(decision_for(rules, h, up)) is Move.HIT)
        drawn = ((*cards, rank) for cards in hit for rank in KINDS)
        hands = list({tuple(sorted(h)): h for h in drawn if playable(h)}.values())
        for cards in hands:
            by_cell[cell_of(solution, decision_for(rules, cards, up))].append(cards)
    return by_cell
