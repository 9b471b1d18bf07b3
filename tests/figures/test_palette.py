"""The palette as readers with colour blindness see it.

The simulation is that of Machado, Oliveira and Fernandes (2009) at full severity, and the
distance is the straight line in CIELAB, where about 2 is just noticeable.
"""

import re
from importlib.resources import files
from itertools import combinations

import numpy as np
import pytest

from explorer.figures.style import DOCUMENT_COLOURS

SIGHTS = {
    "usual": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
CLEARLY_APART = 15


CSS = (files("explorer") / "web" / "stage.css").read_text()
TONES = re.findall(r"--(?:yours|best|other|loss): light-dark\((#\w{6}), (#\w{6})\)", CSS)
LIGHT, DARK = zip(*TONES, strict=True)
PALETTES = {"light": LIGHT, "dark": DARK, "documents": DOCUMENT_COLOURS}


def seen(colour, sight):
    rgb = np.array(list(bytes.fromhex(colour[1:]))) / 255
    linear = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    xyz = TO_XYZ @ np.clip(SIGHTS[sight] @ linear, 0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def distance(first, second, sight):
    return np.linalg.norm(seen(first, sight) - seen(second, sight))


@pytest.mark.parametrize("sight", SIGHTS)
@pytest.mark.parametrize("palette", PALETTES)
def test_no_two_colours_look_alike(palette, sight):
    pairs = {pair: distance(*pair, sight) for pair in combinations(PALETTES[palette], 2)}
    assert {pair: apart for pair, apart in pairs.items() if apart < CLEARLY_APART} == {}


def test_the_simulation_confuses_red_with_green():
    assert seen("#ff0000", "usual") == pytest.approx([53.2, 80.1, 67.2], abs=0.1)
    assert distance("#d62728", "#2ca02c", "usual") > 100
    assert distance("#d62728", "#2ca02c", "deuteranopia") < CLEARLY_APART
