"""Cards, chips, signals and amounts in any template, with no {% load %}."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django import template
from django.core.paginator import Page
from django.templatetags.static import static
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from game.display import header, words
from game.display.addresses import origin
from game.display.motion import Face, timing
from game.display.time_zones import moment
from game.engine import amounts, cards, notation
from game.engine.cards import Card
from game.engine.rules import Rules

register = template.Library()

register.filter("amount", amounts.written)
register.filter("signed", words.signed)
register.filter("percent", words.percent)
register.filter("origin", origin)
register.filter("moment", moment)
register.filter("timing", timing)
register.simple_tag(header.header)
register.simple_tag(timezone.get_current_timezone_name, name="zone")


@register.filter("cards")
def draw_cards(hand: str | Iterable[Face | Card | None]) -> SafeString:
    """Draw faces, cards, or cards as typed: {{ "AS KH"|cards }}. None is face down."""
    if isinstance(hand, str):
        hand = notation.suited(notation.read_cards(hand), Rules(decks=8))
    return SafeString("".join(_card(one if isinstance(one, Face) else Face(one)) for one in hand))


@register.filter
def pages_near(page: "Page[Any]") -> Iterable[object]:
    """The numbers that a pager offers, with the paginator's ELLIPSIS for a gap."""
    return page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1)


@register.filter("pieces")
def draw_pieces(names: Iterable[str]) -> SafeString:
    return SafeString("".join(map(draw_piece, names)))


@register.filter("piece")
@lru_cache(maxsize=64)
def draw_piece(name: str) -> SafeString:
    """A chip, a counter, a suit or the mark: {{ "chip-25"|piece }}. Never read out."""
    return format_html(
        '<svg class="piece" viewBox="0 0 100 100" aria-hidden="true"><use href="{}"/></svg>',
        _symbol(name),
    )


@register.filter("signal")
def draw_signal(drawing: str) -> SafeString:
    return format_html(
        '<svg class="signal {0}" viewBox="0 0 32 32" aria-hidden="true">'
        '<use href="{1}-felt"/><use class="moving" href="{1}-hand"/></svg>',
        drawing,
        f"{static('img/signals.svg')}#{drawing}",
    )


@register.simple_tag
def card_back() -> SafeString:
    return _card(Face(None))


@register.filter
def decks(count: int) -> str:
    return words.counted(count, "{} deck", "{} decks")


@register.filter
def shoe(rules: Rules) -> str:
    """6 decks, or where a deck is short, 6 decks of 48 cards."""
    short = rules.deck != cards.DECK
    return f"{decks(rules.decks)} of {len(rules.deck)} cards" if short else decks(rules.decks)


@register.filter
def rounds(count: int) -> str:
    return words.counted(count, "{} round", "{} rounds")


@lru_cache(maxsize=4096)
def _card(face: Face) -> SafeString:
    motion = "" if face.slides is None else f" slides {timing(face.slides, 'b')}"
    back = SafeString()
    if face.flips is not None:
        motion += f" flips {timing(face.flips, 'f')}"
        back = format_html('<use class="back" href="{}"/>', _symbol("back"))
    return format_html(
        '<svg class="card{}" viewBox="0 0 100 140" role="img" aria-label="{}">'
        '<use href="{}"/>{}</svg>',
        motion,
        cards.name(face.card) if face.card else "face-down card",
        _symbol(face.card or "back"),
        back,
    )


def _symbol(name: str) -> str:
    return f"{static('img/cards.svg')}#{name}"
