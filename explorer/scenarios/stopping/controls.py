"""The page's controls, which it names where the command names its flags."""

import re

TOTAL = "Collection size"
FILE_ORDER = "This is the reading order"
_FLAGS = {
    r"--total": f"“{TOTAL}”",
    r"--file-order": f"“{FILE_ORDER}”",
    r"with --column \w+=NAME|\(--column [^\n]*\)": "under “Your data”",
}


def on_page(message: str) -> str:
    for flag, control in _FLAGS.items():
        message = re.sub(flag, control, message)
    return message
