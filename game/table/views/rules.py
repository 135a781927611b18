"""/play/rules/: the rule sets on offer, and a change of rules."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.http import HttpResponse
from django.shortcuts import render

from game.advice.figures import Edge, edge_words
from game.advice.solution_cache import solution_for
from game.display.rulebook import SUMMARIES, RuleLine, differences, rule_lines
from game.display.vocabulary import vocabulary_of
from game.engine.errors import RuleError
from game.engine.games import Game
from game.engine.rules import CASINO_TABLES, READY_MADE, RELATIVES, Rules
from game.responses import Request, private, sent, with_form
from game.saves import play
from game.saves.storage import open_saves
from game.table import actions, page
from game.table.views.new_game import ask_first


@dataclass(frozen=True, slots=True)
class Offer:
    rules: Rules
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


@private
@with_form
def pick_rules(request: Request) -> HttpResponse:
    params = sent(request)
    rules, error = None, ""
    try:
        rules = actions.named_rules(params)
    except RuleError as refusal:
        error = str(refusal)
    if request.method == "POST" and rules and "preview" not in params:
        return _take_rules(request, rules)
    with open_saves(request) as saves:
        saved = actions.named_or_new_game(saves, params)
    game, mine = saved.game, saves.chosen_rules
    context = {"custom": offer(request, rules or game.rules, game), "error": error}
    status = 400 if error else 200
    if request.htmx:
        return render(request, "table/_custom_edge.html", context, status=status)
    context |= actions.naming(saved) | {
        "offers": offers(request, READY_MADE, game, mine),
        "casino_tables": offers(request, CASINO_TABLES, game, mine),
        "relatives": offers(request, RELATIVES, game, mine),
        "playing": game.rules,
        "switch_to": mine if mine != game.rules else None,
        "endless": game.format.endless,
    }
    return render(request, "table/rules.html", context, status=status)


def offer(request: Request, rules: Rules, game: Game) -> Offer:
    return Offer(
        rules,
        rules.named,
        rules.name,
        rules.address,
        SUMMARIES[rules.named],
        edge_words(solution_for(rules, request).expectation),
        rule_lines(rules, vocabulary_of(game.type)),
        differences(rules, game.rules),
    )


def offers(
    request: Request, sets: Mapping[str, Rules], game: Game, mine: Rules | None
) -> list[Offer]:
    """The visitor's own come first and then those being played: a phone shows one at a time."""
    in_order = sorted(sets.values(), key=lambda rules: (rules != mine, rules != game.rules))
    return [offer(request, rules, game) for rules in in_order]


def _take_rules(request: Request, rules: Rules) -> HttpResponse:
    with open_saves(request) as saves:
        chosen = "this_game_only" not in request.POST
        saved = actions.named_or_new_game(saves, request.POST)
        game = saved.game
        saves.active = game.type
        # Nothing here can cost the player anything, so a form from an earlier revision will do.
        if game.over or (rules != game.rules and not game.played):
            play.restart(saves, saved, rules)
        elif rules != game.rules:
            if game.in_play or not game.format.endless:
                return ask_first(game.type, rules, chosen=chosen)
            play.change_rules(saves, saved, rules)
        if chosen:
            play.choose_rules(saves, rules)
    return page.back_to_table(request, None, saved)
