"""Tells within seconds whether a server can be reached at all.

A socket's time limit does not cover the name look-up, and starts again for each of a host's addresses. Behind a
dead router that adds up to minutes, so all addresses are tried at once under one deadline.
"""

import queue
import socket
import threading
import time
from typing import Any
from urllib.parse import urlsplit

SECONDS = 5.0


def reachable(url: str) -> bool:
    from requests.utils import get_environ_proxies, select_proxy

    try:
        first_hop = select_proxy(url, get_environ_proxies(url)) or url
        parts = urlsplit(first_hop if "//" in first_hop else f"http://{first_hop}")
        host, port = parts.hostname, parts.port or (443 if parts.scheme == "https" else 80)
    except ValueError:
        return False
    if not host:
        return False

    deadline = time.monotonic() + SECONDS
    found: queue.SimpleQueue[list[Any]] = queue.SimpleQueue()
    connected: queue.SimpleQueue[bool] = queue.SimpleQueue()
    threading.Thread(target=lambda: found.put(_look_up(host, port)), daemon=True).start()
    try:
        addresses = found.get(timeout=SECONDS)
        for address in addresses:
            threading.Thread(target=lambda each: connected.put(_connects(each)), args=[address], daemon=True).start()
        return any(connected.get(timeout=max(0.0, deadline - time.monotonic())) for _ in addresses)
    except queue.Empty:
        return False


def _look_up(host: str, port: int) -> list[Any]:
    try:
        return socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        return []


def _connects(address: Any) -> bool:
    family, kind, protocol, _, where = address
    try:
        with socket.socket(family, kind, protocol) as probe:
            probe.settimeout(SECONDS)
            probe.connect(where)
    except OSError:
        return False
    return True
