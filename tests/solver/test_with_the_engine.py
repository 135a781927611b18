"""The solver and the engine must be playing the same game."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product
from math import isfinite, sqrt
from statistics import fmean, pstdev

import pytest

from game.engine import cards as deck
from game.engine.errors import CardError
from game.engine.hand import Hand
from game.engine.moves import Move, ends_by_itself
from game.engine.replay import stacked
from game.engine.round import Round
from game.engine.rules import HOME, RELATIVES, STANDARD, from_query
from game.solver import best_move, move_values, round_deviation
from game.solver.results import round_results
from tests.solver.cases import DECK, RANKS, any_rules, decision, leaving, shown, solved

BET, RICH = 10, 1000


def results(rules, rounds, rng):
    """What each round wins per bet, from a fresh shoe, with the solver choosing every move."""
    best = cache(lambda asked: best_move(solved(rules).values(asked)))
    shoe, known = list(DECK * rules.decks), {}

    def card(place):
        nonlocal dealt
        while len(dealt) <= place:
            here, other = len(dealt), rng.randrange(len(dealt), len(shoe))
            shoe[here], shoe[other] = shoe[other], shoe[here]
            dealt += shoe[here]
        return dealt[place]

    for _ in range(rounds):
        # The same cards always end the same way, so the engine need play them only once.
        dealt = ""
        while dealt in known and known[dealt] is None:
            card(len(dealt))
        if dealt not in known:
            state = Round.deal(rules, BET, RICH, card)
            while not state.finished:
                state = state.play(best(state.decision), card)
            known.update(dict.fromkeys(dealt[:size] for size in range(len(dealt))))
            known[dealt] = float(state.net / BET)
        yield known[dealt]


@pytest.mark.long
def test_the_engine_playing_the_solvers_moves_lands_on_the_expectation():
    rules = replace(HOME, hands=4, resplit_aces=True, surrender=True, insurance=True)
    nets = list(results(rules, 300_000, random.Random(1)))
    mean, deviation = fmean(nets), pstdev(nets)
    margin = 3 * deviation / sqrt(len(nets))
    assert mean == pytest.approx(solved(rules).expectation, abs=margin)
    assert deviation == pytest.approx(round_deviation(rules), rel=0.005)
    # So many rounds are enough to tell these rules from their neighbours.
    for change in ("charlie", "no"), ("blackjack", "6:5"), ("double", "none"):
        assert abs(mean - solved(rules.changed(*change)).expectation) > margin


@pytest.mark.long
@pytest.mark.parametrize("rules", RELATIVES.values(), ids=RELATIVES)
def test_a_relatives_results_are_spread_as_the_engine_deals_them(rules):
    solution, rng, shoe = solved(rules), random.Random(1), rules.deck * rules.decks
    best, rounds, nets = cache(lambda asked: best_move(solution.values(asked))), 40_000, Counter()
    for _ in range(rounds):
        state = Round.deal(rules, BET, RICH, source := stacked(rng.sample(shoe, 40)))
        while not state.finished:
            state = state.play(best(state.decision), source)
        nets[float(state.net / BET)] += 1
    spread = round_results(solution)
    for amount, chance in zip(spread.amounts.tolist(), spread.chances.tolist(), strict=True):
        assert nets[amount] == pytest.approx(rounds * chance, abs=4 * sqrt(rounds * chance) + 3)


def played_out(rules, first, resplit, choose, cards, left):
    """Over every order of the cards: what the round wins, and the chance that play begins."""
    try:
        source = stacked(cards)
        state = Round.deal(rules, BET, RICH, source)
        if Move.DECLINE in state.legal:
            state = state.play(Move.DECLINE, source)
        if state.finished:
            return 0, 0
        state = state.play(first, source)
        while not state.finished:
            again = resplit and Move.SPLIT in state.legal
            state = state.play(Move.SPLIT if again else choose(state.decision), source)
        return float(state.net / BET), 1
    except CardError:
        won = begun = 0
        for card, count in Counter(left).items():
            rest = left.replace(card, "", 1)
            net, chance = played_out(rules, first, resplit, choose, cards + card, rest)
            won, begun = won + net * count / len(left), begun + chance * count / len(left)
        return won, begun


@pytest.mark.parametrize(
    ("query", "cards", "up", "left"),
    [
        ("hands=4", "88", "T", "A3888TTTTTTTT"),
        ("hands=3&peek=no", "88", "T", "A388TTTTTTT"),
        ("resplit_aces=yes&soft17=hit", "AA", "6", "AAA9TTTTT"),
        ("hands=2&charlie=5&peek=no", "22", "A", "2229TTTTTTT"),
        ("hands=3&hit_split_aces=yes&double_after_split=no", "AA", "6", "A45TTTTTTT"),
        # Free splits and doubles, paid doubles on a free hand, and a dealer's 22.
        pytest.param("rules=free-bet", "88", "6", "A2688TTTTTTTT", marks=pytest.mark.long),
        pytest.param("rules=free-bet", "AA", "2", "AA9TTTTTTT", marks=pytest.mark.long),
        pytest.param("rules=free-bet", "TT", "6", "A6TTTTTTTTTT", marks=pytest.mark.long),
        # Late doubles, rescues and long 21s. No 6-7-8 can come, as these cards have no suits.
        pytest.param("rules=spanish", "33", "9", "A2335TTTTTTTT", marks=pytest.mark.long),
        pytest.param("rules=spanish", "AA", "T", "AA349TTTTTT", marks=pytest.mark.long),
    ],
)
def test_every_order_of_a_small_shoe_through_the_engine(query, cards, up, left):
    rules = from_query(query)
    asked = decision(rules, cards, up)
    seen = leaving(rules, asked, left)

    @cache
    def choose(later):
        moves = tuple(move for move in later.moves if move is not Move.SPLIT)
        return best_move(move_values(rules, replace(later, moves=moves), seen))

    for move, worth in move_values(rules, asked, seen).items():
        ways = (False, True) if move is Move.SPLIT else (False,)
        ends = [
            played_out(rules, move, way, choose, cards[0] + up + cards[1], left) for way in ways
        ]
        assert max(won / begun for won, begun in ends) == pytest.approx(worth, abs=1e-12)


def assert_advised(solution, asked):
    values = solution.values(asked)
    assert tuple(values) == asked.moves
    assert all(map(isfinite, values.values()))
    assert asked.is_insurance or solution.chart_move(asked) in asked.moves


def open_hands(rules, first):
    """Every hand with a move to make that starts with this card, its other cards in order."""
    hands = [first + card for card in RANKS]
    while hands := [cards for cards in hands if Hand(tuple(cards)).total.points <= 21]:
        yield from (cards for cards in hands if not ends_by_itself(rules, Hand(tuple(cards))))
        hands = [cards + card for cards in hands for card in RANKS[RANKS.index(cards[-1]) :]]


@pytest.mark.parametrize(
    ("rules", "ups"),
    [
        (STANDARD, "A"),
        (replace(HOME, hands=4, resplit_aces=True), RANKS),
        (from_query("decks=1&charlie=7&hands=3&hit_split_aces=yes&pairs=rank&peek=no"), "A2T"),
        (from_query("decks=1&hands=1&double=none"), "A3"),
    ],
)
@pytest.mark.long
def test_every_hand_has_values_and_a_cell(rules, ups):
    solution, shoe = solved(rules), Counter(DECK * rules.decks)
    for first, hands in product(RANKS, range(1, rules.hands + 1)):
        for cards in open_hands(rules, first):
            moves = decision(rules, cards, "2", hands).moves
            if moves == (Move.STAND,) or (len(cards) > 2 and hands > 2):
                continue
            for asked in (decision(rules, cards, up, hands) for up in ups):
                if Counter(shown(asked)) <= shoe:
                    assert_advised(solution, asked)


@pytest.mark.parametrize("seed", range(10))
def test_a_reckless_player_who_is_short_of_chips_always_gets_advice(seed):
    rng = random.Random(seed)
    rules = any_rules(rng) if seed < 8 else list(RELATIVES.values())[seed - 8]
    solution = solved(rules)
    for _ in range(300):
        # A few ranks come first, so that pairs are common.
        common = rng.sample(deck.RANKS, 2)
        shoe = rng.sample(rules.deck * rules.decks, 52)
        shoe.sort(key=lambda card: rng.expovariate(8 if card[0] in common else 1))
        source = stacked(shoe)
        state = Round.deal(rules, BET, rng.choice((10, 15, 20, 30, RICH)), source)
        while not state.finished:
            assert_advised(solution, state.decision)
            wanted = [move for move in state.legal if move in (Move.SPLIT, Move.HIT)]
            state = state.play(rng.choice([*state.legal, *wanted * 3]), source)
