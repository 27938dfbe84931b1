"""Where the pages can be reached. Addresses are listed, and never found by connecting outward."""

import errno
import socket
from ipaddress import ip_address

import ifaddr

from tracker.engine.errors import Refusal, quoted

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8737
_EVERY = ("0.0.0.0", "::", "")


def on_the_network() -> dict[str, str]:
    """This machine's private addresses, each with its adapter's name. A home network's is first."""
    found = {
        each.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and _is_local(each.ip)
    }
    return dict(sorted(found.items(), key=lambda pair: not pair[0].startswith("192.168.")))


def _is_local(text: str) -> bool:
    address = ip_address(text)
    return not (address.is_global or address.is_loopback or address.is_link_local)


def listen(host: str, port: int | None, last_port: int = 0) -> socket.socket:
    """With no port given, the one that the links last had, or failing that any."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        try:
            wanted = (last_port or USUAL_PORT) if port is None else port
            return socket.create_server((host, wanted), family=family)
        except OSError as error:
            if port is not None or error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
        return socket.create_server((host, 0), family=family)
    except (OSError, TypeError) as error:
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        where = quoted(host) + (f", port {port}" if port else "")
        raise Refusal(f"Cannot listen on {where}: {reason}.") from None


def origin(host: str, port: int) -> str:
    """As a link spells it."""
    if host in _EVERY:
        host = next(iter(on_the_network()), LOOPBACK)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
