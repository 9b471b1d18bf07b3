"""The address at which phones can reach this server, if there is one."""

import socket
from urllib.parse import urlsplit

from explorer import limits
from explorer.stage.invitation import OPEN_UP, is_local, stays_here

listening = "127.0.0.1"  # the server says where, as it starts
_EVERYWHERE = ("", "0.0.0.0", "::")


def _own_address() -> str:
    """The address that faces the network. Connecting a datagram socket sends no packet."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(("10.254.254.254", 9))
            return str(probe.getsockname()[0])
    except OSError:
        return ""


def root(page: str) -> tuple[str, str]:
    """The app's address for others, given that of the teacher's page, and why it will not work."""
    own = page.rpartition("/")[0]
    if not stays_here(own):  # the teacher's browser has shown that it works
        return own, ""
    if limits.hosted():  # a container or a proxy hides the outer address
        return own, "Phones cannot reach this address. Open this page at the server's public one."
    if listening not in _EVERYWHERE:
        return own, (
            "Phones cannot reach this computer: the server listens only to the computer itself. "
            f"Stop it, and start it with `{OPEN_UP}`. This room will still be here."
        )
    if is_local(host := _own_address()):
        return own, "Phones cannot reach this computer: it is on no network. Join one, and reload."
    try:
        parts = urlsplit(own)
        return f"http://{host}:{parts.port or 80}{parts.path}", ""
    except ValueError:
        return own, "Phones cannot reach this address."
