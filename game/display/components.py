"""The tags that draw templates/components/, in any template, with no {% load %}."""

from collections.abc import Hashable, Iterable, Mapping
from functools import lru_cache

from django import template
from django.forms.utils import flatatt
from django.template import Context, Engine, Template
from django.template.loader import render_to_string
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.text import slugify

from game.display.buttons import Button
from game.display.rules_picker import my_url, rules_picker
from game.display.scene import Scene

register = template.Library()
register.inclusion_tag("components/_rules_picker.html", takes_context=True)(rules_picker)
register.simple_tag(my_url, takes_context=True)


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


def _template(name: str) -> Template:
    return Engine.get_default().get_template(name)


@lru_cache(maxsize=2048)
def _drawn(source: Template, **shown: Hashable) -> SafeString:
    """Keyed by the template and not its name, so that an edit shows at once."""
    return source.render(Context(shown))
