"""A slow, plain solver that shares nothing with the real one but the engine.

It deals the hole card first, as a table does, and plays every order of the cards out in exact
fractions, splits hand after hand. So it needs a small shoe. A shoe is a sorted string of ranks.
"""

from fractions import Fraction
from functools import cache

from game.engine.hand import Hand, Outcome, is_blackjack, total
from game.engine.moves import Move, allowed, ends_by_itself
from game.engine.settlement import pays, showdown


class OutOfCardsError(Exception):
    pass


def draws(shoe):
    if not shoe:
        raise OutOfCardsError
    for card in sorted(set(shoe)):
        yield card, Fraction(shoe.count(card), len(shoe)), shoe.replace(card, "", 1)


def grown(hand, card):
    """Only the first card's place matters, so the others are kept in order."""
    first, *others = hand.cards
    return Hand((first, *sorted([*others, card])), from_split=hand.from_split)


class Reference:
    def __init__(self, rules, up):
        self.rules, self.up = rules, up
        for name in ("dealer", "alone", "best", "table"):
            setattr(self, name, cache(getattr(self, name)))

    def holes(self, unseen):
        """Each hole card that lets play go on, its chance given that, and the shoe without it."""
        holes = [
            draw
            for draw in draws(unseen)
            if not (self.rules.peek and is_blackjack((self.up, draw[0])))
        ]
        whole = sum(chance for _, chance, _ in holes)
        return [(hole, chance / whole, shoe) for hole, chance, shoe in holes]

    def next_cards(self, unseen):
        for _, hole_chance, shoe in self.holes(unseen):
            for card, chance, _ in draws(shoe):
                yield card, hole_chance * chance, unseen.replace(card, "", 1)

    def dealer(self, cards, shoe):
        """The dealer's finished hands, with their chances."""
        if not self.rules.dealer_draws(total(cards)):
            return {cards: Fraction(1)}
        ends = {}
        for card, chance, rest in draws(shoe):
            for end, share in self.dealer(tuple(sorted((*cards, card))), rest).items():
                ends[end] = ends.get(end, 0) + chance * share
        return ends

    def decided(self, hand):
        if hand.total.bust:
            return Outcome.BUST
        return Outcome.CHARLIE if self.rules.is_charlie(len(hand.cards)) else None

    def settle(self, hand, hole, shoe):
        if outcome := self.decided(hand):
            return pays(self.rules, outcome)
        ends = self.dealer((self.up, hole), shoe)
        return sum(
            chance * pays(self.rules, showdown(self.rules, hand, end))
            for end, chance in ends.items()
        )

    def alone(self, hand, unseen, move):
        """The value of a move other than a split, for a hand with the shoe to itself."""
        if move is Move.SURRENDER:
            return pays(self.rules, Outcome.SURRENDER)
        if move is Move.STAND:
            holes = self.holes(unseen)
            return sum(chance * self.settle(hand, hole, shoe) for hole, chance, shoe in holes)
        value = 0
        for card, chance, rest in self.next_cards(unseen):
            after = grown(hand, card)
            if move is Move.DOUBLE:
                value += chance * 2 * self.alone(after, rest, Move.STAND)
            else:
                value += chance * self.alone(after, rest, self.best(after, rest))
        return value

    def best(self, hand, unseen):
        if ends_by_itself(self.rules, hand):
            return Move.STAND
        moves = [move for move in allowed(self.rules, hand) if move is not Move.SPLIT]
        return max(moves, key=lambda move: self.alone(hand, unseen, move))

    def table(self, hand, waiting, hands, ended, hole, shoe, knowing, resplit):
        """A split, played out. `ended` holds the hands before this one, with their bets.

        Each hand plays as if the shoe were `knowing`, less its own cards.
        """

        def move_on(hand, bet, shoe):
            done = (*ended, (hand, bet))
            if not waiting:
                return sum(bet * self.settle(hand, hole, shoe) for hand, bet in done)
            # Only the hand's result matters from here on, so one hand stands in for its like.
            done = tuple(sorted(((self.like(hand), bet) for hand, bet in done), key=repr))
            return self.table(half, waiting - 1, hands, done, hole, shoe, knowing, resplit)

        half = Hand(hand.cards[:1], from_split=True)
        move = Move.HIT
        if len(hand.cards) > 1:
            if resplit and Move.SPLIT in allowed(self.rules, hand, hands):
                return self.table(half, waiting + 1, hands + 1, ended, hole, shoe, knowing, resplit)
            unseen = knowing
            for card in hand.cards[1:]:
                unseen = unseen.replace(card, "", 1)
            move = self.best(hand, unseen)
        if move is Move.STAND:
            return move_on(hand, 1, shoe)
        return sum(
            chance * move_on(grown(hand, card), 2, rest)
            if move is Move.DOUBLE
            else chance
            * self.table(grown(hand, card), waiting, hands, ended, hole, rest, knowing, resplit)
            for card, chance, rest in draws(shoe)
        )

    def like(self, hand):
        if outcome := self.decided(hand):
            return Hand(("T",) * 3 if outcome is Outcome.BUST else ("A",) * 7)
        return Hand(("T", "5", "A23456"[max(hand.total.points, 16) - 16]))

    def split(self, decision, unseen):
        half = decision.cards[0]
        # A resplit keeps the play of the first split, made before the third pair card came.
        knowing = "".join(sorted(unseen + half * decision.from_split))
        start = Hand((half,), from_split=True), 1, decision.hands + 1, ()
        return max(
            sum(
                chance * self.table(*start, hole, shoe, knowing, resplit)
                for hole, chance, shoe in self.holes(unseen)
            )
            for resplit in (False, True)
        )

    def values(self, decision, unseen):
        hand = Hand(decision.cards, from_split=decision.from_split)
        return {
            move: float(
                self.split(decision, unseen)
                if move is Move.SPLIT
                else self.alone(hand, unseen, move)
            )
            for move in decision.moves
        }
