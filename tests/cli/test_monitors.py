"""Every monitor gives the same bits on any number of ranks, and across checkpoints."""

import h5py
import pytest

from scenes import assert_same_output, attributes, maxton

COMMON = """
solver = "fdtd"
length_unit = "um"
spectrum = { wavelength = [0.8, 1.2], points = 5 }
materials.glass.index = 2
materials.dense.index = 3.4
materials.metal.drude = [{ plasma_frequency = "1000 THz", damping = "200 THz" }]
"""
NEAR_FIELDS = """
[[monitors]]
name = "probe"
type = "probe"
position = [0.01, 0.005, 0.13]
[[monitors]]
name = "snapshot"
type = "snapshot"
every = 200
[[monitors]]
name = "field"
type = "field"
size = [inf, 0, inf]
[[monitors]]
name = "flux"
type = "flux"
center = [0.01, 0, 0.02]
size = [0.23, 0.3, 0.31]
"""
FAR_FIELD = """
[[monitors]]
name = "far_field"
type = "far_field"
theta = [0, 50, 90, 160]
phi = [10, 200]
"""
SCENES = {
    "emitter": """
grid = { size = [0.6, 0.5, 0.6], spacing = 0.05 }
boundary = { pml_cells = 6, y_min = "pec" }
objects = [{ shape = "sphere", center = [0, -0.1, 0], radius = 0.14, material = "glass" }]
sources = [{ type = "dipole", position = [0.02, 0.08, 0.03], component = "Ex" }]
[[monitors]]
name = "purcell"
type = "purcell"
"""
    + FAR_FIELD,
    "particle": """
grid = { size = [0.6, 0.6, 0.6], spacing = 0.0375, symmetry = ["y"] }
boundary.pml_cells = 6
objects = [{ shape = "sphere", radius = 0.12, material = "metal" }]
sources = [{ type = "plane_wave", direction = "+z", polarization = "x" }]
[[monitors]]
name = "cross_section"
type = "cross_section"
"""
    + FAR_FIELD,
    "grating": """
grid = { size = [0.18, 0.02, 1.4], spacing = 0.02 }
boundary = { x = "periodic", y = "periodic" }
objects = [
  { shape = "box", center = [0, 0, 0.1], size = [inf, inf, 0.75], material = "dense" },
  { shape = "box", center = [0, 0, -0.3], size = [0.15, inf, 0.06], material = "metal" },
]
sources = [{ type = "plane_wave", direction = "+z", polarization = "p", angle = 10, angle_at = 1 }]
[[monitors]]
name = "reflection_transmission"
type = "reflection_transmission"
[[monitors]]
name = "resonances"
type = "resonances"
position = [0.03, 0, 0.1]
""",
}


@pytest.fixture(scope="module", params=list(SCENES))
def alone(request, configs, device):
    """A config, and its output from one rank."""
    config = configs / f"{request.param}.toml"
    config.write_text(COMMON + SCENES[request.param] + NEAR_FIELDS)
    folder = config.with_suffix(f".{device}")
    maxton("run", config, "-o", folder, "--device", device)
    return config, folder


def test_each_monitor_settles_with_results(alone):
    _, folder = alone
    assert attributes(folder)["stop_reason"] == "settled"
    with h5py.File(folder / "result.h5") as result:
        for name, monitor in result["monitors"].items():
            for key, values in monitor.items():
                assert values.size > 0, (name, key)
                assert "units" in values.attrs, (name, key)


def test_three_ranks_give_the_same_bits(alone, device):
    config, folder = alone
    maxton("run", config, "-o", "out", "--device", device, ranks=3)
    assert_same_output("out", folder, vtk=False)


def test_two_ranks_resume_in_mid_run_with_the_same_bits(alone, device):
    config, folder = alone
    with h5py.File(folder / "result.h5") as result:
        part = 0.6 * result["monitors/probe/time"][-1]
    words = ("run", config, "-o", "out", "--device", device, f"--set=time.max_duration={part}")
    maxton(*words, status=1)
    assert attributes("out")["stop_reason"] == "unsettled"
    maxton("resume", "out", "--device", device, ranks=2)
    assert_same_output("out", folder, vtk=False)
