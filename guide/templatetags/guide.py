"""The parts that a chapter is written with, and how it writes its figures: {% load guide %}."""

from collections.abc import Sequence
from typing import Any

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.text import get_text_list

from game.advice.figures import edge_words
from game.display.scene import Scene, scene
from game.display.vocabulary import CHIPS
from game.display.words import percent, signed, total_name
from game.engine.amounts import Amount, size, written
from game.engine.cards import Card, hi_lo, value
from game.engine.hand import total
from game.engine.moves import Move, decision_for
from game.engine.notation import read_cards, suited
from game.engine.rules import Rules
from game.solver import best_move, move_values
from game.solver.side_bets import PERFECT_PAIRS, TWENTY_ONE_PLUS_THREE
from guide import examples, typesetting
from guide.chapters import BY_SLUG
from guide.examples import EXAMPLES
from guide.exercises import puzzle_context
from guide.figures import strategy
from guide.figures.strategy import TIPS, totals
from guide.figures.variations import Table
from guide.stacked_decks import BET, played
from guide.third_base import twice
from guide.trials import Evenings, trial

register = template.Library()
register.filter("either", get_text_list)
register.filter("edge", edge_words)


@register.filter
def number(amount: float, places: int = 0) -> str:
    """Its size alone, for a sentence that has said which way it goes."""
    return f"{abs(amount):,.{places}f}"


@register.filter
def lost(amount: Amount) -> str:
    return written(size(amount))


@register.filter
def shift(change: float, places: int = 2) -> str:
    """An expectation or a change of one, in percentage points."""
    return signed(100 * change, places)


@register.filter
def share(change: float) -> str:
    return f"{abs(change):.2%}"


@register.filter
def one_in(chance: float) -> int:
    return round(1 / abs(chance))


@register.filter
def span(chances: Sequence[float]) -> str:
    return f"{percent(min(chances))} to {percent(max(chances))}"


@register.filter
def payout(rules: Rules) -> str:
    return CHIPS.payout(rules)


@register.filter
def anchor(rule: str) -> str:
    return rule.replace("_", "-")


@register.filter
def running_counts(typed: str) -> list[tuple[Card, int]]:
    cards = read_cards(typed)
    return [(card, hi_lo(cards[: place + 1])) for place, card in enumerate(cards)]


@register.simple_block_tag
def plain_totals(content: SafeString) -> SafeString:
    return SafeString(typesetting.plain_totals(content))


@register.simple_block_tag
def tagged(content: SafeString, typed: str) -> SafeString:
    """Cards that share a Hi-Lo tag, above a caption."""
    cards = read_cards(typed)
    (tag,) = {hi_lo([card]) for card in cards}
    return render_to_string("guide/_tagged.html", {"cards": cards, "tag": tag, "caption": content})


@register.simple_block_tag
def hand(content: SafeString, typed: str) -> SafeString:
    """Cards with their total and how it adds up, above a caption."""
    cards = suited(read_cards(typed), Rules(decks=1))
    counts = [value(card) for card in cards]
    if total(cards).soft:
        counts[counts.index(1)] += total(cards).points - sum(counts)
    shown = {"cards": cards, "total": total_name(cards), "counts": counts, "caption": content}
    return render_to_string("guide/_hand.html", shown)


@register.simple_block_tag(takes_context=True)
def outcome(context: Context, content: SafeString, cards: str, moves: str = "") -> SafeString:
    """A finished round, both hands side by side, above a caption."""
    shown = scene(played(context["rules"], cards, moves), CHIPS)
    return render_to_string("guide/_outcome.html", {"scene": shown, "caption": content})


@register.simple_tag(takes_context=True)
def still(context: Context, cards: str) -> Scene:
    return scene(played(context["rules"], cards), CHIPS)


@register.simple_block_tag(takes_context=True)
def example(context: Context, content: SafeString, name: str) -> SafeString:
    states = EXAMPLES[name].play(context["rules"], context["moves"].get(name, ()))
    return render_to_string(
        "guide/_example.html",
        {
            **_around(context),
            "name": name,
            "title": EXAMPLES[name].title,
            "task": content,
            "added": "" if states[0].rules == context["rules"] else EXAMPLES[name].need.name,
            "play": examples.show(states, CHIPS, name=name),
        },
    )


@register.simple_block_tag(takes_context=True)
def puzzle(context: Context, content: SafeString, name: str) -> SafeString:
    shown = puzzle_context(name, context["choices"].get(name))
    return render_to_string("guide/_puzzle.html", _around(context) | shown | {"task": content})


@register.inclusion_tag("guide/_trial.html", takes_context=True)
def side_bet_trial(context: Context) -> dict[str, Any]:
    so_far = context.get("trial") or trial(context["rules"].decks)
    return _around(context) | {"trial": so_far}


@register.inclusion_tag("guide/_evenings.html", takes_context=True)
def evening_trial(context: Context) -> dict[str, Any]:
    so_far = context.get("evenings") or Evenings(0)
    return _around(context) | {"evenings": so_far}


@register.inclusion_tag("guide/_third_base.html", takes_context=True)
def third_base_trial(context: Context) -> dict[str, Any]:
    so_far = context.get("twice") or twice(context["rules"])
    return _around(context) | {"twice": so_far}


@register.simple_block_tag
def winner(content: SafeString, typed: str) -> SafeString:
    """Two cards that win at Perfect Pairs, or three that win at 21+3, above a caption."""
    cards = read_cards(typed)
    bet = PERFECT_PAIRS if len(cards) == PERFECT_PAIRS.cards else TWENTY_ONE_PLUS_THREE
    shown = {"cards": cards, "win": bet.made(cards), "pays": bet.result(cards), "caption": content}
    return render_to_string("guide/_winner.html", shown)


@register.simple_tag(takes_context=True)
def worth(
    context: Context,
    cards: str,
    up: str,
    seen: str = "",
    *,
    doubled: bool = False,
    free: bool = False,
) -> dict[str, Any]:
    """Each move's average result on the usual bet, and the `best`."""
    rules = context["rules"]
    decision = decision_for(rules, read_cards(cards), up, doubled=doubled, free=free)
    if seen:
        values = move_values(rules, decision, read_cards(seen))
    else:
        values = context["figures"].solution.values(decision)
    results = {move.value: BET * each for move, each in values.items()}
    return results | {"best": best_move(values)}


@register.inclusion_tag("guide/_tip.html", takes_context=True)
def tip(context: Context, name: str) -> dict[str, Any]:
    saying, chart = TIPS[name], context["figures"].solution.chart
    misses = saying.misses(chart)
    checked = {
        "wrong": len(misses),
        "exceptions": saying.exceptions(chart),
        "surrenders": Move.SURRENDER in misses.values(),
    }
    return checked | {"tip": saying, "name": name, "rules": context["rules"]}


@register.inclusion_tag("guide/_plays.html", takes_context=True)
def plays(context: Context, section: str, first: int | str, last: int = 0) -> dict[str, Any]:
    """Rows of the chart in words: {% plays "hard" 12 16 %} or {% plays "pairs" "A8" %}."""
    rows = first if isinstance(first, str) else totals(first, last)
    chart = context["figures"].solution.chart
    moves = {cell.move for row in rows for cell in chart.sections[section][row].values()}
    return {
        "plays": strategy.plays(chart, section, rows),
        "section": section,
        "surrenders": Move.SURRENDER in moves,
        "rules": context["rules"],
    }


@register.inclusion_tag("guide/_rule_set.html")
def rule_set(table: Table) -> dict[str, Any]:
    return {"table": table, "name": table.rules.name}


@register.inclusion_tag("guide/_keep_learning.html")
def keep_learning(*slugs: str) -> dict[str, Any]:
    return {"chapters": [BY_SLUG[slug] for slug in slugs]}


def _around(context: Context) -> dict[str, Any]:
    """What every exercise needs. Its form sends the rules `asked` for, which the reader keeps."""
    return {key: context[key] for key in ("chapter", "rules", "asked")}
