"""Different ways to write one object give the same fields."""

from pathlib import Path

import numpy as np
import pytest

from scenes import datasets_in, maxton

SCENE = """
solver = "fdtd"
length_unit = "um"
grid = { size = [1.2, 1.2, 1.2], spacing = 0.06 }
boundary.all = "pec"
spectrum.wavelength = [0.9, 1.8]
time.steps = 200
materials.glass.index = 1.5
sources = [{ type = "dipole", position = [0.41, -0.33, 0.37], component = "Ez" }]
monitors = [{ name = "probe", type = "probe", position = [-0.38, 0.43, -0.29] }]
"""
CONE = 'shape = "cone", length = 0.5, '
PRISM = 'shape = "prism", length = 0.3, '
BALL = 'shape = "sphere", radius = 0.1, '
TWINS = {
    "a turned box is a prism": (
        ['shape = "box", size = [0.5, 0.25, 0.3], rotation = [0, 0, 36.86989765]'],
        [PRISM + "vertices = [[0.125, 0.25], [-0.275, -0.05], [-0.125, -0.25], [0.275, 0.05]]"],
    ),
    "a prism along y has x and z": (
        [PRISM + 'axis = "y", vertices = [[0, 0], [0.4, 0.1], [-0.1, 0.25]]'],
        [PRISM + "rotation = [90, 0, 0], vertices = [[0, 0], [0.4, 0.1], [-0.1, 0.25]]"],
    ),
    "a cone points up its axis": (
        [CONE + 'radius = 0.3, axis = "x", rotation = [0, 0, 30]'],
        [CONE + "radius = 0, top_radius = 0.3, rotation = [0, -90, 30]"],
    ),
    "a cone without taper is a cylinder": (
        [CONE + "radius = 0.2, top_radius = 0.2, rotation = [20, 35, 0]"],
        ['shape = "cylinder", length = 0.5, radius = 0.2, rotation = [20, 35, 0]'],
    ),
    "an array is its copies": (
        [BALL + "array = {counts = [2, 2], steps = [[0.3, 0], [0.1, 0.2, 0.2]], centered = true}"],
        [
            BALL + f"center = {center}"
            for center in ([-0.2, -0.1, -0.1], [0.1, -0.1, -0.1], [-0.1, 0.1, 0.1], [0.2, 0.1, 0.1])
        ],
    ),
}


def field_with(objects, material):
    tables = ", ".join(f'{{ {keys}, material = "{material}" }}' for keys in objects)
    Path("scene.toml").write_text(f"{SCENE}objects = [{tables}]\n")
    maxton("run", "scene.toml", "--overwrite", "--device", "cpu")
    return datasets_in("scene.out/result.h5")["monitors/probe/E"]


@pytest.mark.parametrize("material", ["glass", "pec"])
@pytest.mark.parametrize("name", TWINS)
def test_twins_give_the_same_fields(name, material):
    first, second = (field_with(objects, material) for objects in TWINS[name])
    effect = np.abs(first - field_with([], material)).max()
    assert effect > 0.01 * np.abs(first).max()
    assert np.abs(first - second).max() < 1e-3 * effect
