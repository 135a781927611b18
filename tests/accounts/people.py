"""What people do with accounts, through the site's own forms."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from threading import Barrier

from tests.support.visitor import Visitor

PASSWORD = "green felt on oak"
OTHER_PASSWORD = "brass rail at dusk"

WIN = "TS 9D TH 8C"
LOSS = "TS 9D 7H TC"
PAIR = "8S 6D 8H TC 3S 2D 9C"


def sign_up(visitor, name="Ada", password=PASSWORD, **more):
    visitor.open("/accounts/signup/")
    return visitor.press("#sign-up", username=name, password1=password, password2=password, **more)


def sign_in(visitor, name="Ada", password=PASSWORD, **more):
    visitor.open("/accounts/login/")
    return visitor.press("#sign-in", login=name, password=password, **more)


def member(name="Ada", **more):
    visitor = sign_up(Visitor(), name, **more)
    assert signed_in_as(visitor) == name
    return visitor.open()


def signed_in_as(visitor):
    return visitor.open("/accounts/").text(".member h1") or None


def at(visitor):
    """The path that the visitor's last request ended on."""
    return visitor.response.request["PATH_INFO"]


def twice(visitor, selector, *, took_cookies=False, **fields):
    """A double click. The browser shows the second answer, and may have dropped the first."""
    path, form = visitor.form(selector, **fields)
    before = deepcopy(visitor.client.cookies)
    assert visitor.client.post(path, form).status_code in (302, 303)
    if not took_cookies:
        visitor.client.cookies = before
    return visitor.send(path, form)


def together(*acts):
    """Do all of these at the same moment, and return what each gave."""
    start = Barrier(len(acts))

    def run(act):
        start.wait()
        return act()

    with ThreadPoolExecutor(len(acts)) as pool:
        return list(pool.map(run, acts))
