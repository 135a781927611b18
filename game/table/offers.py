"""The rule sets on offer, each with its edge."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.http import HttpRequest

from game.advice.edge import Edge, edge_words
from game.advice.solution_cache import solution_for
from game.display.rulebook import SUMMARIES, RuleLine, rule_lines
from game.display.vocabulary import vocabulary_of
from game.engine.games import Game
from game.engine.rules import Rules


@dataclass(frozen=True, slots=True)
class Offer:
    key: str
    name: str
    address: str
    summary: str
    edge: Edge
    lines: list[RuleLine]
    differences: tuple[str, ...]

    @property
    def playing(self) -> bool:
        return not self.differences


def offer(request: HttpRequest, rules: Rules, game: Game) -> Offer:
    return Offer(
        rules.named,
        rules.name,
        rules.address,
        SUMMARIES[rules.named],
        edge_words(solution_for(rules, request).expectation),
        rule_lines(rules, vocabulary_of(game.type)),
        rules.differences(game.rules),
    )


def offers(
    request: HttpRequest, sets: Mapping[str, Rules], game: Game, mine: Rules | None
) -> list[Offer]:
    """The visitor's own come first and then those being played: a phone shows one at a time."""
    in_order = sorted(sets.values(), key=lambda rules: (rules != mine, rules != game.rules))
    return [offer(request, rules, game) for rules in in_order]
