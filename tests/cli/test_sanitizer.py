"""NVIDIA's compute-sanitizer finds no bad access and no race."""

import shutil
import subprocess
from pathlib import Path

import pytest

from scenes import command

# Large enough for sweeps, with every content of tile, and one step left over for the plain update.
TILES = """
solver = "fdtd"
grid = { size = [101, 83, 97], spacing = 1 }
boundary = { y = "periodic", z_max = "pmc" }
spectrum = { wavelength = [30, 80] }
time = { steps = 4 }
materials = { glass = { index = 1.5 }, soil = { index = 1.2, conductivity = 1e-4 } }
objects = [
    { shape = "sphere", radius = 20, material = "glass" },
    { shape = "box", center = [0, 30, -40], size = [inf, 10, 30], material = "soil" },
]
sources = [{ type = "dipole", position = [1.2, 41, 0], component = "Ez" }]
monitors = [
    { name = "near", type = "probe", position = [0, 40, 1] },
    { name = "sparse", type = "snapshot", every = 3, stride = 3 },
]
"""
RUNS = {
    "fields": ("tiles.toml",),
    "bodies": ("bodies.toml", "--set=bodies.0.count=1501", "--set=time.duration=0.01"),
}


@pytest.mark.parametrize("precision", ["single", "double"])
@pytest.mark.parametrize("solver", RUNS)
@pytest.mark.parametrize("tool", ["memcheck", "racecheck", "initcheck"])
def test_gpu_kernels_are_clean(has_gpu, tool, solver, precision):
    if not has_gpu:
        pytest.skip("no GPU")
    if not shutil.which("compute-sanitizer"):
        pytest.skip("no compute-sanitizer")
    Path("tiles.toml").write_text(TILES)
    run = command("run", *RUNS[solver], "--device=cuda", f"--set=precision={precision}")
    sanitizer = ["compute-sanitizer", "--tool", tool, "--error-exitcode", "9"]
    done = subprocess.run([*sanitizer, *run], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "SUMMARY: 0 " in done.stdout
