"""The rule sets on offer, each with its edge."""

from dataclasses import dataclass

from django.http import HttpRequest

from game.advice.edge import Edge, edge_words
from game.advice.solutions import solution_for
from game.engine.games import Game
from game.engine.rules import READY_MADE, Rules
from game.felt.rulebook import SUMMARIES, RuleLine, rule_lines


@dataclass(frozen=True, slots=True)
class Offer:
    key: str
    name: str
    query: str
    summary: str
    edge: Edge
    lines: list[RuleLine]
    differences: tuple[str, ...]

    @property
    def playing(self) -> bool:
        return not self.differences


def offer(request: HttpRequest, rules: Rules, game: Game) -> Offer:
    return Offer(
        rules.key,
        rules.name,
        rules.query,
        SUMMARIES[rules.key],
        edge_words(solution_for(rules, request).expectation),
        rule_lines(rules, game.kind),
        rules.differences(game.rules),
    )


def ready_made(request: HttpRequest, game: Game) -> list[Offer]:
    """The set being played comes first, since a phone shows only one at a time."""
    offers = [offer(request, rules, game) for rules in READY_MADE.values()]
    return sorted(offers, key=lambda each: not each.playing)
