"""What opens a lesson for a beginner: one hand with one reason, and the words that will be used."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from game.advice.solution_cache import MOST_COURSES, kept_by_rules
from game.coach.course.lessons import Example, Lesson, lessons, taught
from game.display.words import a_card
from game.engine.hand import total
from game.engine.moves import Decision, Move, is_free
from game.engine.rules import Rules
from game.solver import Solution
from game.solver.prizes import bonus_rank


class Word(NamedTuple):
    """A `meaning` uses no other word of the game."""

    name: str
    pattern: str
    meaning: str


WORDS = (
    Word("Against", "against", "“against 6” is when the dealer shows a 6."),
    Word("Hard", "hard", "a total with no ace counted as 11."),
    Word("Soft", "soft", "a total with an ace counted as 11, which can drop to 1."),
    Word("Hit", "hit", "take another card."),
    Word("Stand", "stand", "take no more cards."),
    Word("Bust", "bust", "go over 21, and so lose."),
    Word(
        "Double",
        "doubl",
        "twice as much in play, for just one more card. It takes a two-card hand.",
    ),
    Word("Pair", "pair", "two cards alike. Most tables count any two that are worth 10."),
    Word("Split", "split", "play two cards alike as two hands. Aces usually get one card each."),
    Word(
        "Surrender", "surrender", "give up your first two cards, and keep half of what is in play."
    ),
    Word("Blackjack", "blackjack", "an ace and a card worth 10, as the first two."),
    Word("Insurance", "insur", "an extra amount, which wins if the hidden card counts 10."),
    Word("Sure win", "sure win|even money", "a smaller win for certain, also called even money."),
    Word("Charlie", "charlie", "so many cards within 21 that the hand wins at once."),
    Word("Bonus", "bonus", "a larger win, for a 21 of five cards or more, of 6-7-8 or of 7-7-7."),
    Word("Rescue", "rescu", "give up after the extra card, and keep half of all that is in play."),
    Word(
        "Free", "free (?:hand|stake)|is free", "put in by the house. It can win, and costs nothing."
    ),
    Word("Push", "pushes", "a tie, where nothing is won or lost."),
)
_LATE_DOUBLE = Word("Double", "doubl", "twice as much in play, for just one more card.")

_DO = {
    Move.HIT: "Take another card.",
    Move.STAND: "Take no more cards.",
    Move.DOUBLE: "Put in twice as much, for exactly one more card.",
    Move.SPLIT: "Play them as two hands.",
    Move.SURRENDER: "Give the hand up, and keep half.",
    Move.RESCUE: "Give the hand up, and keep half.",
    Move.DECLINE: "Say no to the offer.",
    Move.EVEN_MONEY: "Say yes to the offer.",
}
_DO_FREE = {
    Move.DOUBLE: "Let the house put in as much again, for exactly one more card.",
    Move.SPLIT: "Play them as two hands, with the house putting in for the second.",
}
_BECAUSE = {
    Move.DOUBLE: "With that one card you win more often than you lose.",
    Move.SPLIT: "Each of these cards does better as the start of its own hand.",
    Move.SURRENDER: "Played out, it loses more than half on average.",
    Move.RESCUE: "Left to the dealer, it loses more than half on average.",
    Move.EVEN_MONEY: "It is a smaller win for certain, and at this table waiting pays less.",
}


class Opening(NamedTuple):
    example: Example
    do: str
    because: str


def opening(rules: Rules, examples: Iterable[Example]) -> Opening | None:
    """The costliest of a lesson's hands."""
    if not (example := max(examples, key=lambda each: each.matters, default=None)):
        return None
    move = example.why.best
    if is_free(rules, example.decision.hand, move):
        return Opening(
            example, _DO_FREE[move], "What the house puts in can win, and costs nothing."
        )
    return Opening(example, _DO[move], _because(rules, example.decision, move))


def words_of(solution: Solution, lesson: Lesson) -> tuple[list[Word], list[Word]]:
    """Those that no earlier lesson has explained, and the rest."""
    course, used = lessons(solution), _used(solution, lesson.key)
    known = {word for each in course[: course.index(lesson)] for word in _used(solution, each.key)}
    return [word for word in used if word not in known], [word for word in used if word in known]


@kept_by_rules(16 * MOST_COURSES)
def _used(solution: Solution, key: str) -> list[Word]:
    lesson = next(each for each in lessons(solution) if each.key == key)
    text = " ".join(_sentences(solution, lesson)).lower()
    late = solution.rules.variant.doubles_on_more_cards
    words = (_LATE_DOUBLE if late and word.name == _LATE_DOUBLE.name else word for word in WORDS)
    return [word for word in words if re.search(rf"\b(?:{word.pattern})", text)]


def _sentences(solution: Solution, lesson: Lesson) -> Iterable[str]:
    for point, examples in taught(solution, lesson):
        yield from (point.text, point.aside)
        yield from (f"{each.facing} {each.why.name} {each.why.reason}" for each in examples)


def _because(rules: Rules, decision: Decision, move: Move) -> str:
    held, up = total(decision.cards), a_card(decision.up)
    safe = held.soft or held.points < 12
    if move is Move.DECLINE and Move.INSURE in decision.moves:
        return "It wins only if the dealer’s hidden card counts 10, which is too seldom."
    if move is Move.DECLINE:
        return "It is a smaller win for certain, and on average waiting for the full one pays more."
    if move is Move.HIT and rules.charlie and len(decision.cards) > 2:
        return f"Any {rules.charlie} cards within 21 win at once, and you are on your way."
    if move is Move.HIT and rules.variant.bonuses and len(decision.cards) > 3:
        return "Any 21 of five cards or more wins extra, and you are on your way."
    if move is Move.HIT and bonus_rank(rules, decision.cards):
        return "One card could make a 21 that wins extra, and that tips the balance."
    if move is Move.HIT and decision.free:
        return "This hand costs nothing to lose, and another card makes a win likelier."
    if move is Move.DOUBLE and decision.free:
        return "With the house’s stake beside yours, a win brings twice what a loss costs."
    if move is Move.DOUBLE and rules.variant.rescue:
        return "It is a strong start, and after a poor card you may still keep half."
    if move is Move.STAND and decision.doubled:
        return "Left to the dealer, it loses less than half on average."
    if move is Move.HIT and safe:
        return "One card cannot take you over 21, and on average it leaves you better off."
    if move is Move.HIT:
        return f"You may go over 21, but from {up} the dealer would usually beat you anyway."
    if move is Move.STAND and not safe and held.points < 17:
        return f"The dealer must draw to 17, and from {up} may go over 21. Let them take the risk."
    if move is Move.STAND:
        return f"Your {held.points} does better as it is than with another card."
    return _BECAUSE[move]
