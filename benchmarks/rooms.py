"""Guests who poll a room as a browser does, and a lone player beside them."""

import gzip
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from http.cookies import SimpleCookie
from statistics import median
from urllib.parse import urlencode

POLL = re.compile(r'hx-get="([^"]+/news/[^"]+)"')
FIELD = re.compile(r'type="hidden" name="(csrfmiddlewaretoken|revision)" value="([^"]*)"')
MOVE = re.compile(r'name="move"\s+value="(stand|decline|deal)"')
WHOLE = re.compile(r'id="(stage|table)"')


class Guest:
    def __init__(self, exchange):
        self.exchange, self.cookies, self.page, self.room = exchange, {}, "", ""

    def send(self, path, form=None, htmx=True):
        headers = {"Accept-Encoding": "gzip", "Content-Type": "application/x-www-form-urlencoded"}
        headers["Cookie"] = "; ".join(map("=".join, self.cookies.items()))
        headers |= {"HX-Request": "true"} if htmx else {}
        body = urlencode(dict(FIELD.findall(self.page)) | form).encode() if form else b""
        status, cookies, reply = self.exchange(path, body, headers)
        assert status in (200, 204, 303), f"{path} answered {status}"
        for line in cookies:
            self.cookies |= {name: each.value for name, each in SimpleCookie(line).items()}
        if status == 200:
            self.room = gzip.decompress(reply).decode()
            self.page = self.room if WHOLE.search(self.room) or not htmx else self.page
        return self

    def join(self, path, name):
        self.path = path
        return self.send(path, htmx=False).send(path, {"name": name}).send(path, htmx=False)

    def poll(self):
        return self.send(unescape(POLL.search(self.room)[1]))

    def move(self):
        if offered := MOVE.search(self.page):
            self.send(self.path, {"move": offered[1]})
        return bool(offered)


def while_playing(attend, rooms, work):
    stop, seen = threading.Event(), [{} for _ in rooms]
    with ThreadPoolExecutor(sum(map(len, rooms))) as pool:
        attending = [
            pool.submit(attend, guest, place, stop, log)
            for room, log in zip(rooms, seen, strict=True)
            for place, guest in enumerate(room)
        ]
        try:
            result = work()
        finally:
            stop.set()
    for each in attending:
        each.result()
    return result, seen


def lone_move(player, seconds):
    waits, until = [], time.monotonic() + seconds
    while (started := time.monotonic()) < until:
        player.move()
        waits.append(time.monotonic() - started)
        time.sleep(0.1)
    return median(waits)
