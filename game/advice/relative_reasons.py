"""Why a move is best, where a relative's own rule is the reason or makes the usual one untrue."""

from game.advice.naming import hand_name
from game.advice.prospects import Prospects
from game.display.vocabulary import Vocabulary
from game.display.words import a_card, percent
from game.engine.hand import Hand, Outcome, total
from game.engine.moves import Move, is_free
from game.engine.settlement import at_once
from game.solver.shoe import KINDS


def relatives_idea(odds: Prospects, words: Vocabulary) -> str:
    """Blank where blackjack's own idea holds."""
    if odds.decision.doubled:
        return _after_a_double(odds)
    if is_free(odds.rules, odds.decision.hand, odds.best):
        return _FREE_MOVES[odds.best]
    if odds.decision.free:
        return _on_a_free_hand(odds)
    game = odds.rules.variant
    if odds.best is Move.DOUBLE and game.rescue:
        hand, up = hand_name(odds.decision), a_card(odds.decision.up)
        return (
            f"Your {hand} is a strong start against {up}, "
            "and after a poor card you may still rescue half."
        )
    if odds.best is Move.HIT:
        return _bonus_in_reach(odds, words)
    weak = total(odds.decision.cards).points < 17
    if odds.best is Move.STAND and weak and odds.bust and game.pushing_totals:
        return (
            f"A hit would bust you {percent(odds.bust)} of the time. Standing wins "
            f"{_standing(odds, Outcome.WIN)} of the time, and a dealer’s "
            f"{game.pushing_totals[0]} pushes another {_standing(odds, Outcome.PUSH)}."
        )
    return ""


_FREE_MOVES = {
    Move.DOUBLE: "This double is free: the house adds a stake that can win, and cannot cost you.",
    Move.SPLIT: "This split is free: the house adds a hand that can win, and cannot cost you.",
}


def _standing(odds: Prospects, outcome: Outcome) -> str:
    return percent(odds.standing(outcome))


def _after_a_double(odds: Prospects) -> str:
    chances = (
        f"Your {hand_name(odds.decision)} wins {_standing(odds, Outcome.WIN)} of the time "
        f"and loses {_standing(odds, Outcome.LOSE)}"
    )
    if odds.best is Move.RESCUE:
        return f"{chances}, so it is cheaper to take half back now."
    return f"{chances}, which beats giving up half for certain."


def _on_a_free_hand(odds: Prospects) -> str:
    if odds.best is Move.DOUBLE:
        return "Your own stake joins the free one, so a win brings two and a loss costs only one."
    standing = f"{hand_name(odds.decision)} wins {_standing(odds, Outcome.WIN)} of the time"
    if odds.best is Move.HIT:
        return f"A free hand has nothing to lose, so only a win counts. Standing on {standing}."
    return f"On a free hand only a win counts, and your {standing} as it is."


def _bonus_in_reach(odds: Prospects, words: Vocabulary) -> str:
    held = odds.decision.cards
    for rank in KINDS:
        made = Hand((*held, rank))
        if at_once(odds.rules, made) is Outcome.BONUS and (bonus := odds.rules.variant.bonus(made)):
            card = "A card worth 10" if rank == "T" else a_card(rank).capitalize()
            suited = len(held) == 2 and held[0][1:] and held[0][1:] == held[1][1:]
            more = ", and more in one suit" if suited else ""
            said = f"{card} would make a bonus: {words.bonus(bonus).lower()}{more}."
            if odds.bust:
                return f"{said} That helps to outweigh a bust, {percent(odds.bust)} of the time."
            return f"{said} One more card cannot bust you."
    return ""
