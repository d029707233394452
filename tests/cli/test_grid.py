"""Graded grids and mirror planes, through the command line."""

from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from scenes import assert_same_output, datasets_in, maxton

SCENE = """\
solver = "fdtd"
precision = "double"
length_unit = "um"
[grid]
size = [2.4, 2, 1.6]
resolution = 12
[boundary]
y = "periodic"
pml_cells = 4
[spectrum]
wavelength = [1, 2]
[time]
steps = 120
[materials.glass]
index = 1.5
[[objects]]
name = "ball"
shape = "sphere"
radius = 0.4
material = "glass"
[[sources]]
type = "dipole"
position = [0, 0, 0]
[[monitors]]
name = "all"
type = "snapshot"
every = 120
[[monitors]]
name = "some"
type = "snapshot"
every = 120
center = [0.3, 0, 0.3]
size = [1.5, inf, 0]
stride = 2
"""
MIRRORS = ("--set", 'grid.symmetry=["x", "y", "z"]')


@pytest.fixture(autouse=True)
def _scene(_workspace):
    Path("scene.toml").write_text(SCENE)


@pytest.mark.parametrize("ranks", [3, 4])
def test_mirrored_snapshots_cover_the_region_on_any_ranks(device, ranks):
    words = ("run", "scene.toml", "--device", device)
    maxton(*words, "-o", "full")
    maxton(*words, *MIRRORS, "-o", "alone")
    maxton(*words, *MIRRORS, "-o", "split", ranks=ranks)
    ours, theirs = datasets_in("split/result.h5"), datasets_in("full/result.h5")
    assert np.ptp(np.diff(theirs["monitors/all/x"])) > 1e-8
    for name, values in theirs.items():
        assert_allclose(ours[name], values, atol=1e-10 * np.abs(values).max(), err_msg=name)
    assert_same_output("split", "alone", vtk=False)


def test_an_object_off_the_mirror_is_named():
    moved = ("--set", "objects.ball.center=[0, 0.01, 0]")
    message = maxton("run", "scene.toml", *MIRRORS, *moved, status=2).stderr
    assert "scene.toml:16: objects." in message
    assert "y = 0 m" in message
    assert not Path("scene.out").exists()
