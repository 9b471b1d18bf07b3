"""What the site carries of others' work, fetched by npm and pip and held to its hashes."""

import hashlib
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import click

PYODIDE = "314.0.8"
_TARGET = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")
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


def _from_npm(package: str, sha256: str, *names: str) -> dict[str, bytes]:
    (packed,) = _fetched([sha256], "npm", "pack", package)
    with tarfile.open(packed) as archive:
        members = {name: archive.extractfile(f"package/{name}") for name in names}
        return {name: member.read() for name, member in members.items() if member}


def pyodide() -> dict[str, bytes]:
    return _from_npm(
        f"pyodide@{PYODIDE}",
        "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
        *("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"),
        *("python_stdlib.zip", "pyodide-lock.json"),
    )


def plotly() -> tuple[bytes, str]:
    """The part of plotly.js that our figures use, a third of the whole, and its licence."""
    script, licence = _from_npm(
        "plotly.js-cartesian-dist-min@4.1.1",
        "c5f9a84666b97e571a04de689e09319869e60900e265c89eac2f71d0b5a0de88",
        *("plotly-cartesian.min.js", "LICENSE"),
    ).values()
    return script, licence.decode()


def typeface() -> tuple[bytes, str]:
    """The app's own, for which the widgets are laid out, and its licence."""
    font, licence = _from_npm(
        "@fontsource-variable/source-sans-3@5.3.1",
        "dfa23bee63f9cc5c2871149a453215093bd8f1b694a5c1d999ecdc7560435fcf",
        *("files/source-sans-3-latin-wght-normal.woff2", "LICENSE"),
    ).values()
    return font, licence.decode()


def wheels() -> list[Path]:
    hashes = re.findall(r"sha256:(\w+)", _PINS.read_text("utf-8"))
    download = ("-m", "pip", "download", "--no-deps", "--only-binary=:all:", *_TARGET)
    return _fetched(hashes, sys.executable, *download, "-r", str(_PINS))
