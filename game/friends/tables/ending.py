"""How a tournament ended: its two winners, and a line to share."""

from typing import NamedTuple

from django.utils.text import get_text_list

from game.engine.amounts import written
from game.engine.friends_table.tournament import standings
from game.friends.tables import history
from game.friends.tables.models import Table


class Prize(NamedTuple):
    """Several who are level share it. Best play may go to nobody."""

    names: list[str]
    figure: str


class Ending(NamedTuple):
    chips: Prize
    play: Prize
    place: str
    share: str
    mistakes: int


def ending(table: Table, me: str) -> Ending:
    state, ranked = table.state, standings(table.state)
    richest = [seat for place, seat in ranked if place == 1]
    best = history.best_played(table)

    def prize(keys: list[str], figure: str) -> Prize:
        return Prize(["You" if key == me else table.names[key] for key in keys], figure)

    most = f"{written(richest[0].chips)} chips" if richest else ""
    plays = {history.plays(table)[key].score for key in best}
    play = plays.pop() if len(plays) == 1 else ""
    place, share = "", f"Blackjack at Upcard, {state.length} rounds at one table."
    if seat := state.seat(me):
        number = next(place for place, each in ranked if each is seat)
        place = f"You are in place {number} of {len(ranked)}, with {written(seat.chips)} chips."
        if table.alone:
            share = (
                f"Blackjack at Upcard: I took place {number} of {len(ranked)} "
                f"in a tournament against computers, with {written(seat.chips)} chips."
            )
    if richest and not table.alone:
        share += f" Most chips: {_listed(table, [each.key for each in richest])} ({most})."
    if best and not table.alone:
        share += f" Best play: {_listed(table, best)}."
    for_play = prize(best, play)
    if history.against_computers(state) and not best:
        for_play = Prize(["The computers"], "They play the chart")
    mine = history.plays(table).get(me, history.Play())
    chips = prize([each.key for each in richest], most)
    return Ending(chips, for_play, place, share, mine.moves - mine.right)


def _listed(table: Table, keys: list[str]) -> str:
    return get_text_list([table.names[key] for key in keys], "and")
