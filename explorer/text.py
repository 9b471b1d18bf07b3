"""Small pieces of wording that messages, pages and reports share."""

import math
import re
from collections.abc import Sequence

_PUNCTUATION = re.compile(r"([!-/:-@\[-`{-~])")
_LINK_MARK = re.compile(
    r"(?=@[\w.-]+\.[a-z])|(?=://)|(?<=www)(?=\.)|(?<=:)(?=[\w+/-]+:)", re.IGNORECASE
)


def quoted(value: object, longest: int = 60) -> str:
    """A user's value as a message shows it: in quotes, on one line, and cut if it is long."""
    return f'"{printable(short(str(value), longest))}"'


def printable(text: str) -> str:
    """With line breaks and other control characters written as escapes."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """``1 query``, ``1,200 queries``."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def decimal(value: float) -> str:
    """``0.67``, ``1,200.50``; below 0.01, two digits: ``0.0038``. Halves go up, as in a browser."""
    if not abs(value) >= 0.01:
        return f"{value:.2g}" if abs(value) > 1e-9 else "0.00"
    # Only an odd number of eighths lies exactly halfway, which Python would round to even.
    halfway = abs(value) * 8 % 2 == 1
    return f"{value + math.copysign(0.005, value) * halfway:,.2f}"


def percent(share: float) -> str:
    """``60%``, ``66.7%``."""
    return f"{100 * share:.1f}".removesuffix(".0") + "%"


def listed(items: Sequence[object], most: int = 5, joiner: str = "and") -> str:
    """``a, b and c``; past ``most`` items, ``a, b and 7 more``."""
    shown = [str(item) for item in items[:most]]
    if len(items) > most:
        shown.append(f"{len(items) - most:,} more")
    if len(shown) < 2:
        return "".join(shown)
    return f"{', '.join(shown[:-1])} {joiner} {shown[-1]}"


def markdown(text: str) -> str:
    """Markdown that displays as exactly ``text``: no emphasis, link, emoji or formula.

    Renderers find bare addresses and ``:emoji:`` after they undo the escapes, so an invisible
    word joiner breaks those up.
    """
    unlinked = _LINK_MARK.sub("\u2060", " ".join(text.split()))
    return _PUNCTUATION.sub(r"\\\1", unlinked)


def short(name: str, longest: int = 40) -> str:
    """A name cut to fit in a sentence."""
    return name if len(name) <= longest else name[: longest - 1] + "…"
