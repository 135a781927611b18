from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest


def visitor_address(request: HttpRequest) -> str:
    """Whom a limit counts against: an IPv4 address, or an IPv6 network as one home is given."""
    peer = str(request.META.get("REMOTE_ADDR", ""))
    # Each trusted proxy adds one entry at the end. Those before them are the visitor's own word.
    hops = [*request.headers.get("X-Forwarded-For", "").split(","), peer]
    nearest = hops[-settings.TRUSTED_PROXIES - 1 :]
    try:
        address = ip_address(_without_port(nearest[0].strip()))
    except ValueError:
        return peer
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)


def _without_port(hop: str) -> str:
    if hop.startswith("["):
        return hop[1:].partition("]")[0]
    return hop.partition(":")[0] if hop.count(":") == 1 else hop
