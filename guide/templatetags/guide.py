"""The parts that a chapter is written with: {% load guide %}."""

from typing import Any

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from game.engine.cards import Card, hi_lo, value
from game.engine.games import Kind
from game.engine.hand import total
from game.engine.moves import decision_for
from game.engine.notation import read_cards, suited
from game.felt import words
from game.felt.scene import Scene, scene
from game.solver import best_move, move_values
from guide import playing
from guide.chapters import BY_SLUG
from guide.examples import EXAMPLES
from guide.figures import plays as sentences
from guide.figures.tips import TIPS, totals
from guide.filters import FILTERS
from guide.stacking import BET, played

register = template.Library()

for name, function in FILTERS.items():
    register.filter(name, function)


@register.filter
def running_counts(typed: str) -> list[tuple[Card, int]]:
    cards = read_cards(typed)
    return [(card, hi_lo(cards[: place + 1])) for place, card in enumerate(cards)]


@register.simple_block_tag
def tagged(content: SafeString, typed: str) -> SafeString:
    """Cards that share a Hi-Lo tag, above a caption."""
    cards = read_cards(typed)
    (tag,) = {hi_lo([card]) for card in cards}
    return _part("tagged", {"cards": cards, "tag": tag, "caption": content})


@register.simple_block_tag
def hand(content: SafeString, typed: str) -> SafeString:
    """Cards with their total and how it adds up, above a caption."""
    cards = suited(read_cards(typed), decks=1)
    counts = [value(card) for card in cards]
    if total(cards).soft:
        counts[counts.index(1)] += total(cards).points - sum(counts)
    name = words.total_name(cards)
    return _part("hand", {"cards": cards, "total": name, "counts": counts, "caption": content})


@register.simple_block_tag(takes_context=True)
def ending(context: Context, content: SafeString, cards: str, moves: str = "") -> SafeString:
    """A finished round, both hands side by side, above a caption."""
    shown = scene(played(context["rules"], cards, moves), Kind.CHIPS)
    return _part("ending", {"scene": shown, "you": shown.hands[0], "caption": content})


@register.simple_tag(takes_context=True)
def still(context: Context, cards: str) -> Scene:
    return scene(played(context["rules"], cards), Kind.CHIPS)


@register.simple_block_tag(takes_context=True)
def example(context: Context, content: SafeString, name: str) -> SafeString:
    states = EXAMPLES[name].play(context["rules"], context["moves"].get(name, ()))
    return _part(
        "example",
        {
            "chapter": context["chapter"],
            "rules": context["rules"],
            "name": name,
            "title": EXAMPLES[name].title,
            "task": content,
            "played_by": states[0].rules,
            "play": playing.show(states, Kind.CHIPS),
        },
    )


@register.simple_tag(takes_context=True)
def worth(context: Context, cards: str, up: str, seen: str = "") -> dict[str, Any]:
    """Each move's average result on the usual bet, the `best`, and whether one `stands`."""
    rules = context["rules"]
    decision = decision_for(rules, read_cards(cards), up)
    if seen:
        values = move_values(rules, decision, read_cards(seen))
    else:
        values = context["figures"].solution.values(decision)
    results = {move.value: BET * each for move, each in values.items()}
    return results | {"best": best_move(values), "stands": results["stand"] >= results["hit"]}


@register.simple_tag(takes_context=True)
def tip(context: Context, name: str) -> SafeString:
    saying, chart = TIPS[name], context["figures"].solution.chart
    checked = {"wrong": len(saying.misses(chart)), "exceptions": saying.exceptions(chart)}
    return _part("tip", checked | {"tip": saying, "name": name, "rules": context["rules"]})


@register.simple_tag(takes_context=True)
def plays(context: Context, section: str, first: int | str, last: int = 0) -> SafeString:
    """Rows of the chart in words: {% plays "hard" 12 16 %} or {% plays "pairs" "A8" %}."""
    rows = first if isinstance(first, str) else totals(first, last)
    found = sentences.plays(context["figures"].solution.chart, section, rows)
    return _part("plays", {"plays": found, "section": section, "rules": context["rules"]})


@register.simple_tag
def keep_learning(*slugs: str) -> SafeString:
    return _part("keep_learning", {"chapters": [BY_SLUG[slug] for slug in slugs]})


def _part(name: str, context: dict[str, Any]) -> SafeString:
    return render_to_string(f"guide/_{name}.html", context)
