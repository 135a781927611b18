"""Someone at the site with JavaScript off, who reads its pages and sends their forms."""

from functools import cached_property
from urllib.parse import urljoin

import requests
from bs4 import BeautifulSoup
from django.test import Client

from tests.support import stacking

HTMX = {"HX-Request": "true"}


def fields(form):
    """What a browser would send for a form, less the button."""
    sent = {}
    outside = form.find_all_previous("input", form=form["id"]) if form.get("id") else []
    for field in (*form.select("input[name]:not([disabled])"), *outside):
        if field.get("type") not in ("radio", "checkbox") or field.has_attr("checked"):
            sent[field["name"]] = field.get("value", "")
    for select in form.select("select[name]"):
        sent[select["name"]] = (select.select_one("[selected]") or select.option)["value"]
    return sent


class Visitor:
    """Uses Django's test client, with CSRF checked. `response` and `page` are the last seen."""

    parser = "lxml"

    def __init__(self):
        self.client = Client(enforce_csrf_checks=True)

    @property
    def session_key(self):
        return self.client.cookies["sessionid"].value

    def fetch(self, path, data=None, headers=None):
        send = self.client.get if data is None else self.client.post
        return send(path, data, follow=True, headers=headers)

    def open(self, path="/play/"):
        return self.send(path)

    def send(self, path, data=None, htmx=False):
        self.path = path
        self.response = self.fetch(path, data, HTMX if htmx else None)
        vars(self).pop("page", None)
        return self

    @cached_property
    def page(self):
        return BeautifulSoup(self.response.text, self.parser)

    def form(self, selector, **changes):
        """The address and fields that pressing this button would send."""
        button = self.page.select_one(selector)
        assert button, f"no {selector} in: {self.text()[:400]}"
        assert not button.has_attr("disabled"), f"{selector} is disabled"
        form = button.find_parent("form")
        pressed = {button["name"]: button.get("value", "")} if button.get("name") else {}
        action = button.get("formaction") or form.get("action") or self.path
        return action, fields(form) | pressed | changes

    def press(self, selector, htmx=False, **changes):
        return self.send(*self.form(selector, **changes), htmx=htmx)

    def move(self, *moves, htmx=False, **changes):
        for move in moves:
            self.press(f"button[name=move][value={move}]", htmx, **changes)
        return self

    def play(self, cards, *moves, htmx=False, **changes):
        """Deal a round from these cards and make these moves."""
        return self.stack(cards).move("deal", htmx=htmx, **changes).move(*moves, htmx=htmx)

    def stack(self, cards="", **changes):
        stacking.stack(self.session_key, cards, **changes)
        return self

    def text(self, selector=None):
        found = self.page.select(selector) if selector else [self.page]
        return " ".join(" ".join(each.get_text(" ") for each in found).split())

    @property
    def moves(self):
        return sorted(button["value"] for button in self.page.select("button[name=move]"))

    @property
    def balance(self):
        return self.text("#balance")

    @property
    def saved(self):
        with stacking.saves_of(self.session_key) as saves:
            return saves.game(saves.active)


class RemoteVisitor(Visitor):
    """The same, over HTTP to a real server."""

    def __init__(self, url):
        self.url = url
        self.client = requests.Session()
        self.client.trust_env = False
        # Unlike a browser, this client does not retry when an idle connection has just closed.
        self.client.headers["Connection"] = "close"

    @property
    def session_key(self):
        return self.client.cookies["sessionid"]

    def fetch(self, path, data=None, headers=None):
        method = "GET" if data is None else "POST"
        url = urljoin(self.url, path)
        return self.client.request(method, url, data=data, headers=headers, timeout=60)

    def tab(self):
        """Another tab of the same browser."""
        other = RemoteVisitor(self.url)
        other.client.cookies.update(self.client.cookies)
        return other
