"""A whole comparison as one versioned file, and as the two pieces that a browser keeps.

The file lists the choices, the grades and the uploads, and then holds the uploads' contents by
digest. A browser keeps the list apart from the contents, since only the list changes often.
"""

import base64
import binascii
import gzip
import hashlib
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import msgspec

from explorer import limits
from explorer.errors import InputError
from explorer.files.pairs import Options
from explorer.files.source import Source, open_source
from explorer.scenarios import codec
from explorer.scenarios.runs.file import Entry, File
from explorer.scenarios.runs.files import Files
from explorer.scenarios.runs.model import Runs
from explorer.text import short

FORMAT = codec.COMPARISON
VERSION = 1
KEPT_BYTES = 450_000  # of uploads, gzipped. They go back to the server in one message.
_WORTH_PACKING = 20 * KEPT_BYTES
_Choices: Any = msgspec.defstruct(
    "_Choices",
    [
        (field.name, field.type, field.default)
        for field in msgspec.structs.fields(Runs)
        if field.name not in ("own", "put_aside")
    ],
    forbid_unknown_fields=True,
)

Contents = dict[str, bytes]  # gzipped, by digest


class Packed(NamedTuple):
    digest: str
    content: bytes


class _Saved(msgspec.Struct, forbid_unknown_fields=True):
    """A stored format: add a field only with a default. So are the fields of `Runs`."""

    format: str
    version: int
    choices: _Choices
    put_aside: _Choices | None
    repeats: str
    parent: str | None
    files: list[Entry]
    contents: Contents = {}


def sources(scenario: Runs) -> tuple[Source, ...]:
    """The judgments' first, since they matter most."""
    files = sorted(scenario.own.every, key=lambda file: file not in scenario.own.judgments)
    return tuple(dict.fromkeys(file.source for file in files if file.source))


def _packed(source: Source) -> Packed:
    content = source.content()
    return Packed(hashlib.sha256(content).hexdigest()[:16], gzip.compress(content, 6, mtime=0))


def packed_to_keep(every: Iterable[Source]) -> dict[Source, Packed]:
    """Those that fit in the browser's share."""
    kept, room = {}, KEPT_BYTES
    for source in every:
        if source.fits_in(_WORTH_PACKING) and len((one := _packed(source)).content) <= room:
            kept[source], room = one, room - len(one.content)
    return kept


def _listed(scenario: Runs, packed: Mapping[Source, Packed]) -> _Saved:
    def choices(of: Runs | None) -> Any:
        return of and msgspec.convert(of, _Choices, from_attributes=True)

    own = scenario.own
    digests: dict[Source | None, str] = {source: one.digest for source, one in packed.items()}
    entries = [*(file.entry(digests.get(file.source, "")) for file in own.every), *own.missing]
    put_aside = choices(scenario.put_aside)
    options = own.options
    return _Saved(
        FORMAT, VERSION, choices(scenario), put_aside, options.repeats, options.parent, entries
    )


def to_file(scenario: Runs) -> bytes:
    whole = [source for source in sources(scenario) if source.fits_in(limits.EXPANDED_BYTES.value)]
    packed = {source: _packed(source) for source in whole}
    saved = _listed(scenario, packed)
    saved.contents = dict(packed.values())
    content = msgspec.json.format(msgspec.json.encode(saved), indent=1) + b"\n"
    limits.SCENARIO_BYTES.check(len(content), "The comparison")
    return content


def to_snapshot(scenario: Runs, packed: Mapping[Source, Packed]) -> str:
    listed = msgspec.json.encode(_listed(scenario, packed))
    return base64.b64encode(gzip.compress(listed, 1, mtime=0)).decode()


def to_attachment(packed: Mapping[Source, Packed]) -> str:
    return msgspec.json.encode(dict(packed.values())).decode() if packed else ""


def is_saved(source: Source) -> bool:
    try:
        return f'"{FORMAT}"' in source.head(4096)[:4096]
    except InputError:  # it is not text, which its own reader will say
        return False


def from_file(source: Source) -> Runs:
    saved = _read(source)
    return _rebuilt(saved, saved.contents, source.name)


def from_browser(snapshot: str, attachment: str) -> Runs:
    """Without the attachment, the choices and grades come back, and the files are missing."""
    name = "What this browser kept"
    try:
        saved = _read(open_source(base64.b64decode(snapshot), name))
    except (binascii.Error, UnicodeError):
        raise InputError(f"{name} cannot be read.") from None
    try:
        contents = msgspec.json.decode(attachment, type=Contents)
    except (msgspec.DecodeError, UnicodeError):
        contents = {}
    return _rebuilt(saved, contents, name)


def _read(source: Source) -> _Saved:
    if not source.fits_in(limits.SCENARIO_BYTES.value):
        limits.SCENARIO_BYTES.check(len(source.content()), source.name)
    stored = source.json()
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise InputError(f"{source.name} is not a comparison that the Runs page saved.")
    codec.check_version(stored.get("version"), VERSION, source.name)
    try:
        msgspec.json.encode(stored)  # which finds half of a character
        return msgspec.convert(stored, _Saved)
    except (msgspec.ValidationError, UnicodeError, OverflowError) as error:
        raise InputError(f"{source.name} cannot be opened: {short(str(error), 400)}") from None


def _rebuilt(saved: _Saved, contents: Contents, name: str) -> Runs:
    scenario = Runs(**msgspec.structs.asdict(saved.choices))
    put_aside = saved.put_aside and Runs(**msgspec.structs.asdict(saved.put_aside))
    options = Options(repeats=saved.repeats, parent=saved.parent)
    Files.check_count(saved.files, name)
    opened: dict[tuple[str, str], Source] = {}  # the two sides of one table share their source
    files, missing = [], []
    for entry in saved.files:
        if entry.content not in contents:
            missing.append(entry)
            continue
        source = open_source(contents[entry.content], entry.upload)
        source = opened.setdefault((entry.content, entry.upload), source)
        files.append((File.from_entry(entry, source, options), entry.in_use))
    own = Files(options=options, missing=tuple(missing)).restoring(files)
    runs = [entry.name for entry in saved.files if entry.kind == "runs" and entry.in_use]
    if missing and runs and not scenario.example and scenario.baseline not in runs:
        scenario = scenario.changed(baseline=runs[0])  # or it would lose its place on coming back
    return scenario.changed(own=own, put_aside=put_aside)
