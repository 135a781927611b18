"""/rules/: where every picker posts. The rules become the visitor's, and its page reopens.

A sign goes first to /rules/sign/, to be checked.
"""

from urllib.parse import urlencode

from django.http import HttpResponse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from game.accounts.csrf import comes_from_here, refused
from game.engine.rules import CHOICES, read_rules
from game.engine.sign import LONGEST
from game.responses import Request, address, private, see_other
from game.saves import play
from game.saves.storage import open_saves

LONGEST_WAY_BACK = 8000

_PICKERS_OWN = {"choose", "read", "sign", "csrfmiddlewaretoken", "rules", *CHOICES}


@private
@csrf_exempt  # The guide's pages are kept for many readers, so they hold no token.
@require_POST
def choose_rules(request: Request) -> HttpResponse:
    if not comes_from_here(request):
        return refused(request)
    form, then = request.POST, request.GET.get("then", "")
    fields = {name: text for name, text in form.items() if text and name not in _PICKERS_OWN}
    typed = urlencode(fields, safe=",:")
    reads_sign = "read" in form or (form.get("sign", "").strip() and "choose" not in form)
    if reads_sign:
        # Enough of a sign that is too long is sent on for it to be refused there.
        asked = {"sign": form.get("sign", "")[: LONGEST + 1], "then": _way_back(then, "", typed)}
        onward = address("table:sign", query=urlencode(asked, safe="/,:"))
    else:
        rules = read_rules({"rules": form["choose"]} if "choose" in form else form)
        with open_saves(request) as saves:
            play.choose_rules(saves, rules)
        onward = _way_back(then, rules.address, typed)
    whole_page = request.htmx and (reads_sign or "choose" in form)
    return HttpResponseClientRedirect(onward) if whole_page else see_other(onward)


def _way_back(then: str, rules: str, typed: str) -> str:
    path, _, query = then.partition("?")
    back = f"{path}?{'&'.join(filter(None, (rules, typed, query)))}".removesuffix("?")
    ours = path.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    plain = back.isascii() and back.isprintable() and len(back) < LONGEST_WAY_BACK
    return back if ours and plain else address("tools:strategy", query=rules)
