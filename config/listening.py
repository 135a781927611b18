"""The port is taken before anything else, so that one in use stops the start at once."""

import errno
import re
import socket
from argparse import ArgumentTypeError

from django.core.exceptions import ImproperlyConfigured

BACKLOG = 2048

_ADDRESS = re.compile(r"(?:\[([^\[\]\s]+)\]|([^:\[\]/\s]*)):([0-9]{1,5})")
_CAUSES = {
    errno.EADDRINUSE: "the port is in use",
    errno.EADDRNOTAVAIL: "that is not an address of this machine",
    errno.EACCES: "this user may not use that port",
}


def address(text: str) -> tuple[str, int]:
    parts = _ADDRESS.fullmatch(text.strip())
    if not parts or int(parts[3]) > 65535:
        raise ArgumentTypeError(
            f"must look like 127.0.0.1:8000 or [::1]:8000, with a port up to 65535, "
            f"not {text[:60]!r}."
        )
    return parts[1] or parts[2] or "0.0.0.0", int(parts[3])


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        place = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(place, family=family, backlog=BACKLOG, dualstack_ipv6=both)
    except (socket.gaierror, UnicodeError):
        cause = "no host has that name"
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0, str(error))
    raise ImproperlyConfigured(
        f"Cannot listen on {_spelt(host, port)}: {cause}. Choose another with --bind HOST:PORT."
    )


def url(listener: socket.socket) -> str:
    return f"http://{_spelt(*listener.getsockname()[:2])}/"


def _spelt(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
