"""/rules/: where every picker posts. The rules become the visitor's, and its page reopens."""

from urllib.parse import urlencode

from django.http import HttpResponse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from game.accounts.csrf import comes_from_here, refused
from game.engine.rules import CHOICES, read_rules
from game.responses import Request, address, private, see_other
from game.saves import play
from game.saves.storage import open_saves

LONGEST_WAY_BACK = 8000

_PICKERS_OWN = {"choose", "csrfmiddlewaretoken", "rules", *CHOICES}


@private
@csrf_exempt  # The guide's pages are kept for many readers, so they hold no token.
@require_POST
def choose_rules(request: Request) -> HttpResponse:
    if not comes_from_here(request):
        return refused(request)
    form = request.POST
    rules = read_rules({"rules": form["choose"]} if "choose" in form else form)
    with open_saves(request) as saves:
        play.choose_rules(saves, rules)
    typed = {name: text for name, text in form.items() if text and name not in _PICKERS_OWN}
    onward = _way_back(request.GET.get("then", ""), rules.address, urlencode(typed, safe=",:"))
    whole_page = request.htmx and "choose" in form
    return HttpResponseClientRedirect(onward) if whole_page else see_other(onward)


def _way_back(then: str, rules: str, typed: str) -> str:
    path, _, query = then.partition("?")
    back = f"{path}?{'&'.join(filter(None, (rules, typed, query)))}"
    ours = path.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    plain = back.isascii() and back.isprintable() and len(back) < LONGEST_WAY_BACK
    return back if ours and plain else address("tools:strategy", query=rules)
