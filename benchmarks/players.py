"""Players who read the table's markup and take the move that it marks as best."""

import gzip
import re
import time
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from io import BytesIO
from urllib.parse import urlencode

FIELD = re.compile(r'type="hidden" name="(csrfmiddlewaretoken|game|id|revision)" value="([^"]*)"')
SPOT = re.compile(r'name="spot"\s+value="([\w-]+)"')
BEST = re.compile(r'best"\s+name="move"\s+value="(\w+)"')


class Player:
    """`exchange` sends one request, and gives back its status, cookies and body."""

    def __init__(self, exchange):
        self.exchange = exchange
        self.cookies = {}
        self.page = ""
        self.bet = {"bet": "5"}
        self.largest = 0

    def ask(self, path, form=None):
        headers = {
            "Accept-Encoding": "gzip",
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
        }
        if form:
            headers |= {"HX-Request": "true", "Content-Type": "application/x-www-form-urlencoded"}
        status, cookies, body = self.exchange(path, urlencode(form or {}).encode(), headers)
        assert status == 200, f"{path} answered {status}"
        for line in cookies:
            self.cookies |= {name: each.value for name, each in SimpleCookie(line).items()}
        self.page = gzip.decompress(body).decode() if body else ""
        self.largest = max(self.largest, len(body) if form else 0)

    def sit(self):
        self.ask("/play/?game=chips")
        self.ask("/play/preferences/", self.fields() | {"hints": "on"})
        return self

    def seat(self, **company):
        """With 5 on every circle, which Deal again then repeats."""
        self.ask("/play/company/", self.fields() | company)
        self.ask("/play/?game=chips")
        for spot in sorted(SPOT.findall(self.page)) or ["box-1"]:
            self.ask("/play/", self.fields() | {"chip": "5", "spot": spot})
        self.bet = {}
        return self

    def fields(self):
        return dict(FIELD.findall(self.page))

    def move(self):
        fields = self.fields()
        if best := BEST.search(self.page):
            choice = {"move": best[1]}
        elif 'value="reload"' in self.page:
            choice = {"do": "reload"}
        else:
            choice = {"move": "deal"} | self.bet
        self.ask("/play/", fields | choice)
        assert int(self.fields()["revision"]) == int(fields["revision"]) + 1, (
            "the move did not count"
        )


class InProcess:
    """Calls the application as gunicorn does, and adds up the CPU time that it takes."""

    def __init__(self, application):
        self.application = application
        self.cpu = 0.0

    def __call__(self, path, body, headers):
        path, _, query = path.partition("?")
        environ = {
            "REQUEST_METHOD": "POST" if body else "GET",
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "CONTENT_TYPE": headers.pop("Content-Type", ""),
            "CONTENT_LENGTH": str(len(body)),
            "HTTP_HOST": "localhost",
            "REMOTE_ADDR": "127.0.0.1",
            "wsgi.input": BytesIO(body),
            "wsgi.url_scheme": "http",
        } | {f"HTTP_{name.upper().replace('-', '_')}": value for name, value in headers.items()}
        head = []
        start = time.process_time()
        response = self.application(environ, lambda *started: head.extend(started))
        content = b"".join(response)
        response.close()
        self.cpu += time.process_time() - start
        cookies = [value for name, value in head[1] if name == "Set-Cookie"]
        return int(head[0][:3]), cookies, content


def over_http(port):
    """A new connection for each request, as a reverse proxy makes by default."""

    def exchange(path, body, headers):
        connection = HTTPConnection("127.0.0.1", port, timeout=60)
        try:
            connection.request("POST" if body else "GET", path, body or None, headers)
            reply = connection.getresponse()
            return reply.status, reply.headers.get_all("Set-Cookie", []), reply.read()
        finally:
            connection.close()

    return exchange
