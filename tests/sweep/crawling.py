"""Find what can be asked of the site: its routes, their links and forms, and what views read."""

from collections import deque
from contextlib import contextmanager
from unittest.mock import patch
from urllib.parse import parse_qsl, urljoin, urlsplit

from bs4 import BeautifulSoup, SoupStrainer
from django.http import QueryDict
from django.urls import is_valid_path

from tests.accounts.people import OTHER_PASSWORD, PASSWORD
from tests.support.visitor import fields
from tests.sweep.asking import Ask
from tests.sweep.routes import route_of

# For the fields that a page leaves empty, so that junk in one gets past the checks on the rest.
TYPED = {
    "login": "Ada",
    "username": "Grace",
    "email": "grace@example.org",
    "password": PASSWORD,
    "oldpassword": PASSWORD,
    "password1": OTHER_PASSWORD,
    "password2": OTHER_PASSWORD,
    "cards": "8S,6D,8H,TC,3S,2D,9C",
    "hand": "T,6",
    "up": "A",
    "seen": "5,5",
    "ramp": "1,2,4",
    "secret": "ab" * 32,
    "phrase": "seven seas",
    "count": "1",
    "q": "split",
}


def crawl(asker, addresses, within=("/",)):
    """One request of each shape, with its response and the names that the view looked for."""
    waiting, shapes = deque(map(Ask, addresses)), set()
    starts = set(addresses)
    while waiting:
        ask = waiting.popleft()
        if not (ask.path.startswith(within) and is_valid_path(ask.path)):
            continue
        shape = ask.method, route_of(ask.path), frozenset(ask.fields)
        if shape in shapes and ask.path not in starts:
            continue
        shapes.add(shape)
        starts.discard(ask.path)
        with _names_read() as names:
            response = asker(ask)
        yield ask, response, sorted(names | ask.fields.keys())
        if ask.method == "GET":
            waiting += _onward(ask.path, response)


def _onward(path, response):
    if "Location" in response:
        yield _link(path, response["Location"])
    if not (response.body and "html" in response["Content-Type"]):
        return
    page = BeautifulSoup(response.body, "lxml", parse_only=SoupStrainer(["a", "form"]))
    for link in page.find_all("a", href=True):
        if not urlsplit(link["href"]).netloc:
            yield _link(path, link["href"])
    for form in page.find_all("form"):
        filled = {name: text or TYPED.get(name, "") for name, text in fields(form).items()}
        filled.pop("csrfmiddlewaretoken", None)
        for button in form.select("button, input[type=submit]") or [{}]:
            action = _link(path, button.get("formaction") or form.get("action") or path)
            pressed = {button["name"]: button.get("value", "")} if button.get("name") else {}
            yield action.but(method=form.get("method", "get").upper(), fields=filled | pressed)


def _link(path, href):
    parts = urlsplit(urljoin(path, href))
    return Ask(parts.path, dict(parse_qsl(parts.query, keep_blank_values=True)))


@contextmanager
def _names_read():
    names = set()

    def noting(method):
        def noted(self, name, *rest, **options):
            names.add(name)
            return method(self, name, *rest, **options)

        return noted

    readers = ("__getitem__", "__contains__", "getlist")
    with patch.multiple(QueryDict, **{name: noting(getattr(QueryDict, name)) for name in readers}):
        yield names
