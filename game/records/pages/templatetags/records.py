from django import template
from django.utils.translation import ngettext

register = template.Library()


@register.filter
def decks(count: int) -> str:
    return ngettext("{} deck", "{} decks", count).format(count)


@register.filter
def rounds(count: int) -> str:
    return ngettext("{:,} round", "{:,} rounds", count).format(count)
