"""Pyodide and the wheels, fetched by npm and pip and held to their hashes."""

import hashlib
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import click

PYODIDE = "314.0.8"
_PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
_TARGET = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")
_RUNTIME = (
    *("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"),
    *("python_stdlib.zip", "pyodide-lock.json"),
)
_PINS = Path(__file__).with_name("wheels.txt")
_KEPT = Path(__file__).parents[2] / "build" / "downloads"


def _fetched(hashes: list[str], program: str, *arguments: str) -> list[Path]:
    """The files with these hashes. The command runs only if an earlier build has not left them."""

    def present() -> dict[str, Path]:
        return {hashlib.sha256(path.read_bytes()).hexdigest(): path for path in _KEPT.iterdir()}

    _KEPT.mkdir(parents=True, exist_ok=True)
    if not set(hashes) <= (found := present()).keys():
        if (path := shutil.which(program)) is None:
            raise click.ClickException(f"Building the site needs {program} on the PATH.")
        done = subprocess.run([path, *arguments], cwd=_KEPT, capture_output=True, text=True)
        if done.returncode:
            raise click.ClickException(f"A download failed:\n{done.stderr}")
        found = present()
    if missing := set(hashes) - found.keys():
        raise click.ClickException(f"No download has the pinned hash {min(missing)}.")
    return [found[digest] for digest in hashes]


def pyodide() -> dict[str, bytes]:
    (packed,) = _fetched([_PYODIDE_SHA256], "npm", "pack", f"pyodide@{PYODIDE}")
    with tarfile.open(packed) as archive:
        members = {name: archive.extractfile(f"package/{name}") for name in _RUNTIME}
        return {name: member.read() for name, member in members.items() if member}


def wheels() -> list[Path]:
    hashes = re.findall(r"sha256:(\w+)", _PINS.read_text("utf-8"))
    download = ("-m", "pip", "download", "--no-deps", "--only-binary=:all:", *_TARGET)
    return _fetched(hashes, sys.executable, *download, "-r", str(_PINS))
