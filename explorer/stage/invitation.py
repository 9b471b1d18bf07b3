"""Links that a class is to open on its phones."""

import io
from ipaddress import ip_address
from urllib.parse import urlsplit

OPEN_UP = "ranking-explorer serve --host 0.0.0.0"


def is_local(host: str) -> bool:
    """Whether, on a phone, ``host`` would mean the phone itself."""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] in ("localhost", "")


def stays_here(link: str) -> bool:
    try:
        return is_local(urlsplit(link).hostname or "")
    except ValueError:
        return True


def qr_code(link: str) -> bytes | None:
    """A PNG, or None if the link is too long."""
    import segno

    try:
        code = segno.make(link, error="l", micro=False)
    except segno.DataOverflowError:
        return None
    picture = io.BytesIO()
    code.save(picture, kind="png", scale=10)
    return picture.getvalue()
