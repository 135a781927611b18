"""Cards, chips and amounts in any template, with no {% load %}."""

from collections.abc import Iterable
from functools import lru_cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from game.engine import amounts, cards, notation
from game.engine.cards import Card
from game.felt import words
from game.felt.buttons import Button
from game.felt.drawing import draw, jinja
from game.felt.scene import Face, Scene

register = template.Library()

register.filter("amount", amounts.written)
register.filter("signed", words.signed)


@register.filter("cards")
def draw_cards(hand: str | Iterable[Face | Card | None]) -> SafeString:
    """Draw faces, cards, or cards as typed: {{ "AS KH"|cards }}. None is face down."""
    if isinstance(hand, str):
        hand = notation.suited(notation.read_cards(hand), decks=8)
    return SafeString("".join(_card(one if isinstance(one, Face) else Face(one)) for one in hand))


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


@register.filter("laid_out")
def draw_scene(scene: Scene) -> SafeString:
    return draw("components/_scene.jinja", scene=scene)


@register.filter("arc")
@lru_cache(maxsize=256)
def draw_arc(lines: tuple[str, str, str]) -> SafeString:
    return draw("components/_arc.jinja", lines=lines)


@register.filter("move_button")
@lru_cache(maxsize=512)
def draw_button(button: Button) -> SafeString:
    return draw("components/_move_button.jinja", button=button)


@register.simple_tag
def card_back() -> SafeString:
    return _card(Face(None))


jinja.filters.update(register.filters)


@lru_cache(maxsize=4096)
def _card(face: Face) -> SafeString:
    motion = "" if face.slides is None else f" slides b{min(face.slides, 12)}"
    back = SafeString()
    if face.flips is not None:
        motion += f" flips f{min(face.flips, 6)}"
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
