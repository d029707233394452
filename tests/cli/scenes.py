"""Small configs, and the ways in which tests start the program."""

import contextlib
import os
import signal
import subprocess
import time
from pathlib import Path

import h5py

ROOT = Path(__file__).resolve().parents[2]
MAXTON = Path(os.environ.get("MAXTON", ROOT / "build/maxton")).resolve()
EXAMPLES = sorted(path.stem for path in (ROOT / "configs").glob("*.toml"))
VTK_ENDINGS = (".pvd", "vti", "vtr", ".vtp")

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

# To be added to FIELDS.
SPECTRAL_MONITORS = """
[[monitors]]
name = "power"
type = "flux"
center = [0.1, 0, 0]
size = [0.6, 0.6, 0.6]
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

ENDLESS = ("--set", "time.steps=3000000", "--set", "monitors.volume.every=3000")
ENDLESS += ("--set", "monitors.slice.every=20000")

# A volume large enough to be written in pieces.
FINER = ("--set", "grid.spacing=0.024", "--set", "time.steps=90")

# Open MPI's own reports of a failure, and its pause before it cleans up, are left out. Its
# ranks give way while they wait, since they may outnumber the free cores.
MPIRUN = ("mpirun", "--allow-run-as-root", "--oversubscribe", "--mca", "orte_execute_quiet", "1")
MPIRUN += ("--mca", "odls_base_sigkill_timeout", "0", "--mca", "mpi_yield_when_idle", "1")
MPIRUN += ("--mca", "btl", "^tcp")


def command(*words, ranks=1):
    launcher = (*MPIRUN, "--bind-to", "none", "-n", ranks) if ranks > 1 else ()
    return [str(word) for word in (*launcher, MAXTON, *words)]


def execute(words, status=0, **options):
    """Runs a command, checks its exit status, and returns what it printed."""
    done = subprocess.run(words, capture_output=True, text=True, timeout=120, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done


def maxton(*words, ranks=1, **options):
    return execute(command(*words, ranks=ranks), **options)


def processes_of(leader):
    """The ids of all that `running` has started, the launcher first."""
    ids = []
    for entry in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(ProcessLookupError):
            if os.getsid(int(entry.name)) == leader.pid:
                ids.append(int(entry.name))
    return sorted(ids, key=lambda pid: (pid != leader.pid, pid))


@contextlib.contextmanager
def running(*words, ranks=1, stdout=subprocess.PIPE):
    """Starts the program, and on leaving kills whatever is left of it."""
    words = command(*words, ranks=ranks)
    process = subprocess.Popen(
        words, stdout=stdout, stderr=subprocess.PIPE, text=True, start_new_session=True
    )
    try:
        yield process
    finally:
        for pid in reversed(processes_of(process)):
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        process.communicate()


def wait_for(path, process):
    while not path.exists():
        assert process.poll() is None, "the run ended early"
        time.sleep(0.002)


def files_in(folder):
    return {
        str(path.relative_to(folder)): path.read_bytes()
        for path in Path(folder).rglob("*")
        if path.is_file()
    }


def attributes(folder):
    with h5py.File(Path(folder) / "result.h5") as result:
        return dict(result.attrs)


def datasets_in(path):
    datasets = {}

    def add(name, item):
        if isinstance(item, h5py.Dataset):
            datasets[name] = item[...]

    with h5py.File(path) as file:
        file.visititems(add)
    return datasets


def assert_same_output(folder, reference, vtk=True):
    """The folders have the same files, with the same bits. VTK files depend on the ranks."""

    def contents(root):
        found = {}
        for name, data in files_in(root).items():
            if name.endswith((".h5", ".hdf5")):
                arrays = datasets_in(Path(root) / name).items()
                found |= {(name, key): (array.shape, array.tobytes()) for key, array in arrays}
            elif name.endswith(".csv") or (vtk and name.endswith(VTK_ENDINGS)):
                found[name] = data
            elif not name.endswith(VTK_ENDINGS):
                found[name] = None
        return found

    ours, theirs = contents(folder), contents(reference)
    assert set(ours) == set(theirs)
    assert [name for name in ours if ours[name] != theirs[name]] == []
