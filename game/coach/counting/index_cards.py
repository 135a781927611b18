"""Index plays as flash cards: the most valuable first, each at a count on either side of it."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from game.advice.summary import index_in_words
from game.coach.dealing import deal
from game.coach.models import CountRun
from game.coach.syllabus import INSURANCE, cell_name, syllabus
from game.display.vocabulary import POINTS
from game.display.words import signed
from game.engine.moves import Move
from game.engine.round import Round
from game.solver import Solution
from game.solver.indices import Holds, Indices

PLAYS_A_RUN = 10


class Play(NamedTuple):
    key: str
    cell: str
    turns_at: int
    below: Move
    above: Move
    without_surrender: bool = False


class FlashCard(NamedTuple):
    """`key` names its mark in a run."""

    key: str
    state: Round
    true_count: int
    right: Move
    rule: str


def plays(solution: Solution, indices: Indices) -> dict[str, Play]:
    """By key, the most valuable first."""
    topics, valued = syllabus(solution), []
    for each in indices.plays:
        cell = cell_name(each.tab, each.row, each.up, 2)
        alone = each.holds is Holds.WITHOUT_SURRENDER
        key = f"{cell}:{each.below}:{each.above}:{each.holds}"
        if cell in topics:
            valued.append((each.worth, Play(key, cell, each.index, each.below, each.above, alone)))
    if indices.insurance_index is not None:
        insurance = Play(INSURANCE, INSURANCE, indices.insurance_index, Move.DECLINE, Move.INSURE)
        valued.append((indices.insurance_worth, insurance))
    return {play.key: play for _, play in sorted(valued, key=lambda pair: -pair[0])}


def known(runs: Iterable[CountRun]) -> set[str]:
    """The plays that were right on both sides the last time that they were asked."""
    marks = {key: right for run in runs for key, right in run.marks.items()}
    named = {key.partition(" ")[0] for key in marks}
    return {key for key in named if marks.get(f"{key} below") and marks.get(f"{key} above")}


def to_ask(every: dict[str, Play], learned: set[str]) -> list[str]:
    return sorted(every, key=learned.__contains__)[:PLAYS_A_RUN]


def flash_cards(
    solution: Solution, indices: Indices, asked: list[Play], seed: int
) -> list[FlashCard]:
    """A play's second side comes a few cards after its first."""
    random, placed = Random(seed), []
    for place, play in enumerate(asked):
        for later, side in enumerate(random.sample(("below", "above"), 2)):
            card = _card(solution, indices, play, side, random)
            placed.append((place + later * random.uniform(1.2, 4), card))
    return [card for _, card in sorted(placed, key=lambda pair: pair[0])]


def _card(solution: Solution, indices: Indices, play: Play, side: str, random: Random) -> FlashCard:
    rules = solution.rules.changed("surrender", "no") if play.without_surrender else solution.rules
    state = deal(rules, syllabus(solution)[play.cell], random).round(rules)
    edge, way = (play.turns_at, 1) if side == "above" else (play.turns_at - 1, -1)
    wanted = play.above if side == "above" else play.below
    further = edge + way * random.choice((0, 0, 1))
    # A cell may change its move twice, so a step further can be another play's.
    count = further if indices.move(solution, state.decision, further) is wanted else edge
    right = indices.move(solution, state.decision, count)
    rule = index_in_words(play.turns_at, play.below, play.above)
    if right is not wanted:
        rule = f"At {signed(count)}, {POINTS.verb(right)}."
    return FlashCard(f"{play.key} {side}", state, count, right, rule)
