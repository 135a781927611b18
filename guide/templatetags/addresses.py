from django import template

from guide.addresses import origin

register = template.Library()
register.filter("origin", origin)
