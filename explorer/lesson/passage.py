"""A step's words as a part, in which each term can be pressed for its meaning."""

from explorer.lesson import glossary
from explorer.stage.parts import Part

# Some words. A term may be new, has a meaning, and holds on to the punctuation after it.
Run = tuple[str, bool, str, str]


def _runs(line: str, met: set[glossary.Term]) -> list[Run]:
    runs: list[Run] = []
    done = 0
    for term, found in glossary.mentions(line):
        new = line.endswith("**", 0, found.start())
        if new or term not in met:
            start, end = found.start() - 2 * new, found.end() + 2 * new
            after = line[end : end + 1].strip() if line[end : end + 1] in ".,:;?" else ""
            runs += [(line[done:start], False, "", ""), (found[0], new, term.meaning, after)]
            done = end + len(after)
        met.add(term)
    return [run for run in (*runs, (line[done:], False, "", "")) if run[0]]


def passage(words: str, look: str, lead: str = "") -> Part:
    """Each line is a paragraph, or after "- " an item of a list. ``lead`` goes above them."""
    met: set[glossary.Term] = set()
    lines = [
        (line.startswith("- "), _runs(line.removeprefix("- "), met)) for line in words.splitlines()
    ]
    return Part("passage", {"lines": lines, "look": look, "lead": lead}, key=look)
