"""Telling which client a request is from, and what the web process knows of its connection."""

import contextlib
import ipaddress
import socket
from collections.abc import Callable
from typing import NamedTuple

from flask import request

CONNECTION_KEY = "kabe.connection"
REFUSAL_KEY = "kabe.refusal"
"""In the WSGI environment, this has the error of a request that the web process did not read whole."""


class ConnectionHooks(NamedTuple):
    """What a view may ask of the web process, which puts these in the WSGI environment."""

    is_open: Callable[[], bool] = lambda: True
    """Says whether the client is still there."""
    end_turn: Callable[[], None] = lambda: None
    """Lets the client's next request begin, because this one is about to wait."""


def connection_of_request() -> ConnectionHooks:
    hooks: ConnectionHooks = request.environ.get(CONNECTION_KEY, ConnectionHooks())
    return hooks


def client_of_request() -> str:
    """Name the client of the current request. Behind trusted proxies, the address is the one they report."""
    return client_at(request.remote_addr or "")


def client_at(host: str) -> str:
    """Name a client by its address, or for IPv6 by its /64, all of which one subscriber holds."""
    with contextlib.suppress(OSError, ValueError):  # `ipaddress` takes ten times as long
        return socket.inet_ntoa(socket.inet_pton(socket.AF_INET, host))
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return "unknown"
    return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))
