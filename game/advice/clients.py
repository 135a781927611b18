"""Who is asking, as far as a limit needs to know."""

from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac


def client_key(request: HttpRequest) -> str:
    """A keyed digest of the client's address, so that the address itself is never stored."""
    return salted_hmac(__name__, client_address(request), algorithm="sha256").hexdigest()[:32]


def client_address(request: HttpRequest) -> str:
    """Each trusted proxy adds one entry to X-Forwarded-For; any before those may be made up."""
    proxies = settings.TRUSTED_PROXIES
    chain = request.headers.get("X-Forwarded-For", "").split(",")
    forwarded = _network(chain[-proxies]) if 0 < proxies <= len(chain) else ""
    return forwarded or _network(request.META.get("REMOTE_ADDR", ""))


def _network(entry: str) -> str:
    """An IPv4 address, or the /64 that one IPv6 subscriber holds. Empty for anything else."""
    host = entry.strip()
    if host.startswith("["):
        host = host[1:].partition("]")[0]
    elif host.count(":") == 1:
        host = host.partition(":")[0]
    try:
        address = ip_address(host)
    except ValueError:
        return ""
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address.packed, 64), strict=False))
    return str(address)
