"""The tags that draw templates/components/, in any template, with no {% load %}."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django import template
from django.forms.utils import flatatt
from django.template import Context, Engine, Template, Variable, VariableDoesNotExist
from django.template.loader import render_to_string
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.text import slugify

from game.display.buttons import Button
from game.display.rulebook import rule_lines
from game.display.scene import Scene
from game.display.vocabulary import CHIPS, Vocabulary
from game.engine.rules import CASINO_TABLES, CUSTOM, NAMED, READY_MADE, RELATIVES, STANDARD, Rules
from game.responses import address

register = template.Library()


class Pill(NamedTuple):
    name: str
    href: str
    current: bool


@register.simple_block_tag(takes_context=True)
def listed(context: Context, content: str, title: str, **options: object) -> SafeString:
    """A page's name and summary, for crawlers and a link's preview: see components/_meta.html."""
    with context.push(options, title=title, summary=SafeString(" ".join(content.split()))):
        return _template("components/_meta.html").render(context)


@register.simple_block_tag
def panel(content: str, title: str = "", **attributes: str) -> SafeString:
    """{% panel title="Why?" id="why" class="extra" %}…{% endpanel %}, with any attributes."""
    attributes["class"] = f"panel {attributes.get('class', '')}".strip()
    return render_to_string(
        "components/_panel.html",
        {
            "title": title,
            "title_id": f"{attributes.get('id') or slugify(title)}-title",
            "attributes": flatatt(attributes),
            "content": content,
        },
    )


@register.simple_block_tag(takes_context=True)
def board(
    context: Context,
    content: str,
    scene: Scene,
    *,
    buttons: Iterable[Button] = (),
    post: str = "",
    get: str = "",
    on_felt: str = "",
    size: str = "",
    label: str = "Your move",
) -> SafeString:
    """The felt, and under it the controls: the move `buttons`, then the tag's content.

    The controls are a form if they have an address to `post` or `get`.
    `on_felt` names a template of what else lies on the felt, which sees the page's context.
    """
    keys = SafeString("".join(map(move_button, buttons or ())) + content)
    with context.push(
        scene=scene, controls=keys, post=post, get=get, on_felt=on_felt, size=size, label=label
    ):
        return _template("components/_board.html").render(context)


@register.simple_tag
def hidden_fields(fields: Mapping[str, object] | Iterable[tuple[str, object]]) -> SafeString:
    pairs = fields.items() if isinstance(fields, Mapping) else fields
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', pairs)


@register.simple_tag
def component(name: str, **shown: Hashable) -> SafeString:
    """Like {% include name with … only %}, for frozen arguments that come round again and again."""
    return _drawn(_template(name), **shown)


def move_button(button: Button) -> SafeString:
    return component("components/_move_button.html", button=button)


@register.inclusion_tag("components/_rules_picker.html", takes_context=True)
def rules_picker(
    context: Context,
    rules: Rules,
    then: str = "",
    live: bool = False,
    words: Vocabulary = CHIPS,
    relatives: bool = True,
) -> dict[str, Any]:
    """{% rules_picker rules %}, inside a form whose other fields go back to the page, or to `then`.

    A `live` picker posts through htmx as each rule is changed. A page that is always
    blackjack offers no `relatives`.
    """
    back = then or context["request"].path
    return {
        "rules": rules,
        "mine": _my_rules(context),
        "unfolded": rules.named == CUSTOM or rules.is_relative,
        "relatives": RELATIVES.items() if relatives else (),
        "groups": [("Upcard’s own", READY_MADE.items()), ("Casino tables", CASINO_TABLES.items())],
        "lines": rule_lines(rules, words),
        "action": address("table:choose_rules", query=urlencode({"then": back}, safe="/")),
        "live": live,
    }


def _my_rules(context: Context) -> Rules:
    try:
        rules: Rules = Variable("my_rules").resolve(context)
    except VariableDoesNotExist:  # An error page may have no request.
        return STANDARD
    return rules


def pills(rules: Rules | None, link: Callable[[Rules], str]) -> tuple[Pill, ...]:
    """Links to the named sets, where following one is no choice of one's own."""
    return tuple(Pill(each.name, link(each), each == rules) for each in NAMED.values())


def _template(name: str) -> Template:
    return Engine.get_default().get_template(name)


@lru_cache(maxsize=2048)
def _drawn(source: Template, **shown: Hashable) -> SafeString:
    """Keyed by the template and not its name, so that an edit shows at once."""
    return source.render(Context(shown))
