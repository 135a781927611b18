"""The templates that every move renders. `tags` gives them its filters.

They are Jinja, because in Django's language they cost a move a quarter of its time.
"""

from typing import Any

from django.conf import settings
from django.utils.safestring import SafeString
from jinja2 import Environment, FileSystemLoader, StrictUndefined

jinja = Environment(
    loader=FileSystemLoader(settings.ASSETS / "templates"),
    autoescape=True,
    auto_reload=settings.DEBUG,
    undefined=StrictUndefined,
)
jinja.globals.clear()  # Each would be copied into every render.


def draw(template: str, **context: Any) -> SafeString:
    return SafeString(jinja.get_template(template).render(context))
