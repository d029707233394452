"""What could mislead is right, or is said."""

from pathlib import Path

import h5py
import numpy as np
import pytest

from scenes import maxton

COMMON = """
solver = "fdtd"
length_unit = "um"
spectrum = { wavelength = [0.7, 0.9], points = 3 }
materials.glass.index = 2
materials.lossy = { index = 2, conductivity = 3e4 }
"""
ROD = """
grid = { size = [1, 0.025, 1], spacing = 0.025 }
boundary.y = "periodic"
objects = [{ shape = "cylinder", radius = 0.15, length = inf, axis = "y", material = "lossy" }]
sources = [{ type = "plane_wave", direction = "+z", polarization = "p" }]
monitors = [
  { name = "rod", type = "cross_section" },
  { name = "outside", type = "flux", size = [0.8, inf, 0.8], center = [0, 0, 0] },
  { name = "on", type = "flux", size = [0.4, inf, 0.4], center = [0, 0, 0] },
  { name = "tall", type = "flux", size = [0.36, inf, 1], center = [0, 0, 0] },
  { name = "wide", type = "flux", size = [1, inf, 0.36], center = [0, 0, 0] },
]
"""
GRATING = """
grid = { size = [0.5, 0.025, 0.6], spacing = 0.025 }
boundary = { x = "periodic", y = "periodic" }
objects = [{ shape = "box", size = [0.25, inf, 0.1], material = "glass" }]
sources = [{ type = "plane_wave", direction = "+z", polarization = "s" }]
monitors = [{ name = "rt", type = "reflection_transmission" }]
"""


def on(scene, verb, *settings, status=0):
    Path("scene.toml").write_text(COMMON + scene)
    return maxton(verb, "scene.toml", *(f"--set={each}" for each in settings), status=status)


def monitors():
    return h5py.File("scene.out/result.h5")["monitors"]


def test_a_missing_file_matters_only_to_a_used_material():
    missing = 'materials.gold.file="none.yml"'
    on(ROD, "run", missing)
    assert "already finished" in on(ROD, "run", missing).stdout
    error = on(ROD, "check", missing, 'objects.0.material="gold"', status=2).stderr
    assert "materials.gold.file" in error
    assert "none.yml does not exist" in error


@pytest.mark.parametrize("angle", [0, 30])
def test_a_flux_box_that_cuts_the_total_field_gives_the_absorbed_power(angle):
    on(ROD, "run", f"sources.0.angle={angle}")
    found = monitors()
    intensity = 1 / (2 * 376.7303)
    scattered, absorbed = (intensity * found["rod"][key][:] for key in ("scattering", "absorption"))
    np.testing.assert_allclose(found["outside/power"], scattered, rtol=1e-3)
    for name in ("on", "tall", "wide"):
        np.testing.assert_allclose(found[name]["power"], -absorbed, rtol=5e-3, err_msg=name)


@pytest.mark.parametrize("angle", [0, 10])
@pytest.mark.parametrize(("steps", "warns"), [(100, True), (8000, False)])
def test_a_fixed_length_that_cuts_the_spectra_short_is_told(angle, steps, warns):
    done = on(GRATING, "run", f"time.steps={steps}", f"sources.0.angle={angle}")
    assert ("had not settled" in done.stdout) == warns
    assert ("had not settled" in monitors()["rt"].attrs["summary"]) == warns


def test_coarse_cells_on_a_curved_metal_are_warned_of():
    silver = 'objects.0.material="Ag"'
    assert "absorption may be far too high" in on(ROD, "check", silver).stderr
    assert not on(ROD, "check", silver, "grid.spacing=0.005").stderr
    assert not on(GRATING, "check", silver).stderr


def test_wavelengths_near_a_rayleigh_anomaly_are_warned_of():
    assert not on(GRATING, "check").stderr
    assert "anomaly) at 8e-07 m," in on(GRATING, "check", "grid.size=[0.79,0.025,0.6]").stderr
    assert "anomaly) at 8e-07 m," in on(GRATING, "check", "sources.0.angle=37").stderr


def test_one_point_cannot_report_a_range():
    assert "give one wavelength" in on(GRATING, "check", "spectrum.points=1", status=2).stderr
    on(GRATING, "check", "spectrum.points=1", "spectrum.wavelength=0.8")


def test_a_slab_has_only_its_guided_mode_under_the_light_line():
    slab = """
grid = { size = [0.5, 0.02, 2], spacing = 0.02 }
boundary = { x = "periodic", y = "periodic", bloch = [0.3, 0, 0] }
objects = [{ shape = "box", size = [inf, inf, 0.2], material = "glass" }]
sources = [{ type = "dipole", position = [0, 0, 0.03], component = "Ey" }]
monitors = [{ name = "modes", type = "resonances", position = [0.1, 0, 0.05] }]
"""
    on(slab, "run", "spectrum.wavelength=[1,2.5]")
    modes = monitors()["modes"]
    (q,) = modes["q"][:][modes["wavelength"][:] > 0.5e-6 / 0.3]
    assert q > 500
