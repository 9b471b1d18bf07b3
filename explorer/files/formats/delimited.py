"""Text cut into rows and cells: at tabs, semicolons, commas, bars or, failing those, spaces."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice

from explorer import limits
from explorer.errors import InputError
from explorer.files.formats.grid import SAMPLE, Row, as_table, names_columns
from explorer.files.numbers import is_number
from explorer.files.source import Block, Source
from explorer.files.table import Blocks, Table, Wanted, column_key
from explorer.text import quoted

_SEPARATORS = "\t;,|"  # the first of two that fit equally is the less likely to be in a cell
_DECLARED = re.compile(r'"?sep=(.)"?[\s,;]*', re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"[-−]?(?:[01]?,\d+(?:[eE][+-]?\d+)?|\d+,\d+\s?%)")
_ENDS_IN_DECIMAL_COMMA = re.compile(r"[^,]*\s(?:0,\d+|1,0+|[01]|\d+(?:,\d+)?\s?%)")
_RULE = re.compile(r"[\s|:+]*[-=]{3}[-=\s|:+]*")

csv.field_size_limit(max(csv.field_size_limit(), 2**31 - 1))  # LINE_LENGTH is the limit


def read(source: Source, wanted: Wanted) -> Table:
    return _in_blocks(source, wanted) or as_table(source.name, _rows(source, wanted.knows), wanted)


def _in_blocks(source: Source, wanted: Wanted) -> Table | None:
    """The top of a large table whose first line is a plain header."""
    if not wanted.block_bytes:
        return None
    blocks = source.blocks(wanted.block_bytes)
    top, _, body = next(blocks).data.partition(b"\n")
    if len(body) < wanted.block_bytes // 2:
        return None
    separator = max(_SEPARATORS + " ", key=top.decode().count)
    lines = [line.decode() for line in (top, *body.split(b"\n", SAMPLE)[:-1])]
    header, *rows = csv.reader(lines, delimiter=separator)
    plain = len(set(map(column_key, header))) == len(header) <= limits.COLUMNS.value
    if (
        not plain
        or {len(row) for row in rows} != {len(header)}
        or not names_columns(header, wanted)
    ):
        return None
    rest = Blocks(chain([Block(2, body)], blocks), separator)
    columns = tuple(zip(*rows, strict=True))
    return Table(
        source.name, tuple(map(str.strip, header)), columns, range(2, len(rows) + 2), blocks=rest
    )


def _rows(source: Source, is_known: Callable[[str], bool]) -> Iterator[Row]:
    lines = [line for _, line in source.lines()]
    filled = [i for i, line in enumerate(lines) if line.strip()]
    if not filled:  # only spaces from outside ASCII
        raise InputError(f"{source.name} is empty.")
    if len(filled) > 2 and lines[filled[0]].startswith("```") and lines[filled[-1]] == "```":
        lines[filled.pop(0)] = lines[filled.pop()] = ""  # copied with its Markdown fence
    first = filled[0]
    separator: str | None
    if declared := _DECLARED.fullmatch(lines[first]):
        separator, lines[first] = declared[1], ""
    else:
        sample = list(islice(filter(str.strip, lines), SAMPLE))
        separator = _separator(sample, is_known)
    for i in range(first, min(first + 10, len(lines))):
        if _RULE.fullmatch(lines[i]):  # under the header of a Markdown or console table
            lines[i] = ""
    if not any(map(str.strip, lines)):
        raise InputError(f"{source.name} is empty.")
    if separator is None:
        return _at_spaces(lines, is_known)
    return _at_separator(lines, separator, source.name)


def _separator(sample: list[str], is_known: Callable[[str], bool]) -> str | None:
    fits = {separator: _fit(sample, separator, is_known) for separator in _SEPARATORS}
    best = max(fits, key=lambda separator: fits[separator])
    named, share = fits[best]
    if named:
        return best
    if share < 0.5 or (best == "," and _only_decimal_commas(sample, is_known)):
        return None
    return best


def _fit(sample: list[str], separator: str, is_known: Callable[[str], bool]) -> tuple[int, float]:
    """How many wanted columns the best header names, and the share of rows of the usual width."""
    rows = list(csv.reader(sample, delimiter=separator, skipinitialspace=True))
    wide = [row for row in rows if len(row) > 1]
    if not wide:
        return 0, 0.0
    width, count = Counter(map(len, wide)).most_common(1)[0]
    named = max(sum(map(is_known, row)) for row in wide[:30])
    if named == 1 and count * 2 < len(rows):
        named = 0
    # Titles come before the first row of the usual width, and do not count against it.
    titles = next(i for i, row in enumerate(rows) if len(row) == width)
    return named, count / (len(rows) - (titles if count > 1 and titles <= 5 else 0))


def _only_decimal_commas(sample: list[str], is_known: Callable[[str], bool]) -> bool:
    """Whether the commas are all inside numbers, as in a lone column of ``0,9`` and ``0,25``."""
    lines = [line.strip() for line in sample]
    start = next((i for i, line in enumerate(lines) if re.search(r"\d,\d|^,\d", line)), None)
    if start is None:
        return False
    body = lines[start:]
    if all(map(is_number, body)):
        headed = any(map(is_known, lines[:start]))
        return headed or all(_DECIMAL_COMMA.fullmatch(line) for line in body if "," in line)
    return any(" 0," in line for line in body) and all(map(_ENDS_IN_DECIMAL_COMMA.fullmatch, body))


def _at_separator(lines: Sequence[str], separator: str, name: str) -> Iterator[Row]:
    done, failed = 0, 0
    while done < len(lines):
        offset = done
        # Lines that a stray mark has swallowed once are read singly, or each could do it again.
        end = offset + 1 if offset < failed else len(lines)
        rest = (lines[i] + "\n" for i in range(offset, end))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                if offset + reader.line_num > done + 1:
                    limits.LINE_LENGTH.check(sum(map(len, cells)), f"{name}, line {done + 1}")
                yield done + 1, cells
                done = offset + reader.line_num
        except csv.Error:
            failed = max(failed, offset + reader.line_num - 1)
            yield done + 1, _with_stray_quote(lines[done], separator, f"{name}, line {done + 1}")
            done += 1


def _with_stray_quote(line: str, separator: str, place: str) -> list[str]:
    """A line whose quotation marks break the rules of CSV, such as ``"Jaws" review,0.4``."""
    if separator == "\t":  # many programs write TSV with no quoting at all
        return line.split("\t")
    mark = re.escape(separator)
    cell = re.compile(rf'\s*("(?:[^"]|"")*"(?!")[^{mark}]*|(?!\s*")[^{mark}]*){mark}')
    cells, position, ended = [], 0, line + separator
    while position < len(ended):
        match = cell.match(ended, position)
        if not match:
            raise InputError(
                f"{place}: the quotation mark that opens {quoted(line[position:])} is not closed "
                "at the end of its cell."
            )
        text, position = match[1].strip(), match.end()
        whole = text.startswith('"') and text.endswith('"')
        cells.append(text[1:-1].replace('""', '"') if whole else text)
    return cells


def _at_spaces(lines: Sequence[str], is_known: Callable[[str], bool]) -> Iterator[Row]:
    """One column; or words in columns; or names of any length, each followed by its numbers."""
    rows = [
        (number, re.sub(r"(?<=\d)\s%", "%", line.strip()))
        for number, line in enumerate(lines, 1)
        if line.strip()
    ]
    if not rows:
        return iter(())
    sample = [line for _, line in rows[:SAMPLE]]
    words = [line.split() for line in sample]
    width = Counter(map(len, reversed(words))).most_common(1)[0][0]
    headed = any(len(row) == width and sum(map(is_known, row)) > 1 for row in words[:30])
    numbers = sorted(map(_numbers_at_end, words[-max(len(words) - 1, 2) :]))[(len(words) - 1) // 2]
    if headed or (numbers > 2 and numbers == width - 1):
        return ((number, line.split()) for number, line in rows)
    if numbers:
        return ((number, _name_and_numbers(line, numbers)) for number, line in rows)
    return ((number, [_unquoted(line)]) for number, line in rows)


def _numbers_at_end(words: list[str]) -> int:
    """How many numbers follow the name. In ``Chapter 2 0.4`` the 2 is part of the name."""
    tail = 0
    while tail < len(words) - 1 and is_number(words[-1 - tail]):
        tail += 1
    while tail > 1 and words[-tail].isdigit() and words[-tail - 1].isalpha():
        if words[-tail] in ("0", "1"):
            break
        tail -= 1
    return tail


def _name_and_numbers(line: str, numbers: int) -> list[str]:
    name, *rest = line.rsplit(None, numbers)
    return [_unquoted(name), *rest]


def _unquoted(cell: str) -> str:
    if len(cell) > 1 and cell[0] == cell[-1] == '"':
        return cell[1:-1].replace('""', '"')
    return cell
