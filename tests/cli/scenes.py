"""Small configs, and the ways in which tests start the program."""

import os
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MAXTON = Path(os.environ.get("MAXTON", ROOT / "build/maxton")).resolve()

# 12 x 10 x 8 cells, so that no two axes can be mistaken for each other. The probe is at the centre
# of cell (8, 6, 2).
FIELDS = """
solver = "fdtd"
length_unit = "um"

[grid]
size = [1.2, 1.0, 0.8]
center = [0.1234567, 0, 0]
spacing = 0.1

[boundary]
pml_cells = 6

[spectrum]
wavelength = [1.5, 3.0]

[time]
steps = 120

[[sources]]
name = "feed"
type = "dipole"
position = [0.1, 0.02, 0.03]
component = "Ez"

[[monitors]]
name = "near"
type = "probe"
position = [0.3734567, 0.15, -0.15]

[[monitors]]
name = "volume"
type = "snapshot"
every = 30

[[monitors]]
name = "slice"
type = "snapshot"
every = 40
center = [0.1234567, 0.15, 0]
size = [1.2, 0, 0.8]
fields = ["E"]
"""

BODIES = """
solver = "nbody"
units = "galactic"

[[bodies]]
model = "plummer"
count = 50
mass = 1000
radius = 1

[gravity]
softening = 0.05

[time]
duration = 0.2
step = 0.005

[output]
every = 0.05
"""

ENDLESS = ("--set", "time.steps=3000000", "--set", "monitors.volume.every=20000")
ENDLESS += ("--set", "monitors.slice.every=20000")


def command(*words):
    return [str(word) for word in (MAXTON, *words)]


def maxton(*words, status=0, **options):
    """Runs the program, checks its exit status, and returns what it printed."""
    done = subprocess.run(command(*words), capture_output=True, text=True, timeout=120, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done


def wait_for(path, process):
    while not path.exists():
        assert process.poll() is None, "the run ended early"
        time.sleep(0.01)


def files_in(folder):
    return {
        str(path.relative_to(folder)): path.read_bytes()
        for path in Path(folder).rglob("*")
        if path.is_file()
    }
