"""Telling which client a request is from, for everything that is shared out between clients."""

import ipaddress

from flask import request


def client_of_request() -> str:
    """Name the client of the current request. Behind trusted proxies, the address is the one they report."""
    return client_at(request.remote_addr or "")


def client_at(host: str) -> str:
    """Name a client by its address, or for IPv6 by its /64, all of which one subscriber holds."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))
