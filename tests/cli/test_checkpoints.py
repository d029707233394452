"""Runs that are stopped or killed, and resumed."""

import functools
import os
import random
import resource
import shutil
import signal
import time
from pathlib import Path

import h5py
import numpy as np
import pytest
from numpy.testing import assert_allclose

from scenes import (
    ENDLESS,
    FIELDS,
    assert_same_output,
    attributes,
    datasets_in,
    files_in,
    maxton,
    processes_of,
    running,
    wait_for,
)

OUT = Path("out")
CHECKPOINT = OUT / "checkpoint.h5"
CONFIG = OUT / ".maxton/config.toml"
# The wall time has run out from the start, so the run takes one stretch of steps.
BRIEFLY = ("--wall-time", "1ms")
# Each lasts some tenths of a second. The slice has enough frames for them to share files.
LONGER = {
    "fields": ("time.steps=600", "monitors.slice.every=5", "monitors.volume.every=100"),
    "bodies": ("bodies.0.count=1200", "time.step=0.0002", "output.every=0.01"),
}
SOLVERS = list(LONGER)


def longer_run(name, device="cpu", folder=OUT):
    settings = (f"--set={setting}" for setting in LONGER[name])
    return ("run", f"{name}.toml", "-o", folder, "--device", device, *settings)


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    """Gives the folder of a longer run that nothing has disturbed."""

    @functools.cache
    def folder_of(name, device="cpu", ranks=1):
        folder = tmp_path_factory.mktemp(name)
        maxton(*longer_run(name, device, folder), ranks=ranks)
        return folder

    return folder_of


@pytest.fixture
def stopped():
    """The files of the longer FDTD run, stopped early."""
    for _ in range(2):
        maxton(*longer_run("fields"), *BRIEFLY, status=75)
    return files_in(OUT)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("name", SOLVERS)
def test_a_run_killed_at_any_moment_resumes(unbroken, device, name, seed):
    ranks = {0: 2, 10: 3}.get(seed, 1)
    reference = unbroken(name, device, ranks)
    lasted = (reference / "result.h5").stat().st_mtime
    lasted -= (reference / ".maxton/config.toml").stat().st_mtime
    words = (*longer_run(name, device), "--set", "checkpoint.every=0.02")
    with running(*words, ranks=ranks) as process:
        wait_for(CONFIG, process)
        time.sleep(random.Random(seed).uniform(0, 1.4 * lasted))
    maxton("resume", OUT, "--device", device, ranks=ranks)
    assert_same_output(OUT, reference)


def test_resume_waits_for_the_ranks_of_a_killed_mpirun(start_endless_run):
    start_endless_run(ranks=2).kill()
    assert "unfinished" in maxton("resume", "fields.out", *BRIEFLY, status=75).stdout


@pytest.mark.parametrize("removed", ["checkpoint.h5", "result.h5", "frames"])
@pytest.mark.usefixtures("stopped")
def test_a_half_cleared_folder_resumes(unbroken, removed):
    order = ["checkpoint.h5", "result.h5", "frames"]
    for name in order[: order.index(removed) + 1]:
        shutil.move(OUT / name, name)
    assert "from step 0" in maxton("resume", OUT, "--device", "cpu").stdout
    assert_same_output(OUT, unbroken("fields"))


@pytest.mark.parametrize(
    ("number", "ranks", "victim"),
    [
        (signal.SIGTERM, 1, 0),
        (signal.SIGINT, 1, 0),
        (signal.SIGUSR1, 1, 0),
        pytest.param(signal.SIGUSR1, 2, 0, id="mpirun"),
        pytest.param(signal.SIGTERM, 3, -1, id="last rank"),
    ],
)
def test_a_signal_stops_the_run_with_a_checkpoint(start_endless_run, number, ranks, victim):
    process = start_endless_run(ranks=ranks)
    os.kill(processes_of(process)[victim], number)
    assert process.wait(60) == 75
    assert process.stderr.read().count("maxton resume fields.out") == 1
    record = attributes("fields.out")
    assert (record["status"], record["stop_reason"]) == ("stopped", "signal")
    result = datasets_in("fields.out/result.h5")
    assert len(result["monitors/near/time"]) >= record["steps"] - 1 > 0
    assert np.isfinite(result["monitors/volume/E"]).all()
    resumed = maxton("resume", "fields.out", *BRIEFLY, status=75)
    assert f"checkpoint at step {record['steps']:,}\n" in resumed.stdout


def test_a_signal_during_set_up_waits_for_a_checkpoint():
    with running("run", "fields.toml", "-o", OUT, "--set", "grid.spacing=0.01") as process:
        # The plan is printed before anything is allocated.
        process.stdout.readline()
        process.terminate()
        assert process.wait(60) == 75
    assert CHECKPOINT.exists()


def test_a_run_stops_for_its_wall_time():
    maxton("run", "fields.toml", "-o", OUT, "--device=cpu", *ENDLESS, "--wall-time=2s", status=75)
    first = attributes(OUT)
    assert first["stop_reason"] == "wall_time"
    maxton("resume", OUT, *BRIEFLY, status=75)
    for count in ("steps", "setup_seconds", "stepping_seconds"):
        assert attributes(OUT)[count] > first[count]


@pytest.mark.parametrize("name", SOLVERS)
def test_run_continues_what_is_unfinished(unbroken, device, name):
    maxton(*longer_run(name, device), *BRIEFLY, status=75)
    assert "continues from its checkpoint" in maxton(*longer_run(name, device)).stdout
    assert_same_output(OUT, unbroken(name, device))
    assert not CHECKPOINT.exists()
    assert "already finished" in maxton("resume", OUT).stdout


@pytest.mark.parametrize("name", SOLVERS)
def test_a_run_resumes_on_the_other_device(unbroken, device, has_gpu, name):
    if not has_gpu:
        pytest.skip("no GPU")
    for _ in range(2):
        maxton(*longer_run(name, device), *BRIEFLY, status=75)
    maxton("resume", OUT, "--device", "cpu" if device == "cuda" else "cuda")
    ours = datasets_in(OUT / "result.h5")
    for key, values in datasets_in(unbroken(name) / "result.h5").items():
        assert_allclose(ours[key], values, rtol=0, atol=1e-4 * np.abs(values).max() + 1e-9)


def test_resume_needs_nothing_outside_the_folder(bodies_run):
    shutil.copy(bodies_run / "bodies.csv", "stars.csv")
    Path("stars.toml").write_text(
        'solver = "nbody"\nunits = "galactic"\nbodies = [{ file = "stars.csv" }]\n'
        "time = { duration = 0.1, step = 4e-7 }\noutput = { every = 0.02 }\n"
    )
    words = ("run", "stars.toml", "--set", "gravity.softening=0.1", "--device", "cpu")
    maxton(*words)
    maxton(*words, "-o", OUT, *BRIEFLY, status=75)
    for name in ("stars.toml", "stars.csv"):
        Path(name).unlink()
    moved = OUT.rename('it\'s "moved" $far')
    maxton("resume", ".", "--device", "cpu", cwd=moved)
    assert_same_output(moved, "stars.out")


def test_resume_extends_an_unsettled_run():
    Path("fields.toml").write_text(FIELDS.replace("steps = 120", 'max_duration = "30 fs"'))
    done = maxton("run", "fields.toml", "-o", OUT, status=1)
    first = attributes(OUT)
    assert (first["status"], first["stop_reason"]) == ("stopped", "unsettled")
    assert first["message"] in done.stderr
    maxton("resume", OUT, status=1)
    assert attributes(OUT)["steps"] == pytest.approx(2 * first["steps"], abs=2)


def cut_short():
    os.truncate(CHECKPOINT, CHECKPOINT.stat().st_size // 2)


def flip_a_bit():
    data = bytearray(CHECKPOINT.read_bytes())
    data[len(data) // 2] ^= 1
    CHECKPOINT.write_bytes(data)


def raise_version():
    with h5py.File(CHECKPOINT, "r+") as file:
        file.attrs["format_version"] += 1


@pytest.mark.parametrize(
    ("spoil", "hint"), [(cut_short, "damaged"), (flip_a_bit, "damaged"), (raise_version, "newer")]
)
@pytest.mark.usefixtures("stopped")
def test_an_unusable_checkpoint_is_a_clear_error(spoil, hint):
    spoil()
    before = files_in(OUT)
    (message,) = maxton("resume", OUT, status=2).stderr.splitlines()
    assert message.startswith(str(CHECKPOINT))
    assert hint in message
    assert files_in(OUT) == before


@pytest.mark.parametrize("ranks", [1, 2])
def test_a_checkpoint_that_does_not_fit_leaves_the_last_one(ranks):
    words = ("run", "fields.toml", "-o", OUT, "--device", "cpu", *ENDLESS)
    with running(*words, "--set", "checkpoint.every=0.1", ranks=ranks) as process:
        wait_for(CHECKPOINT, process)
        limit = CHECKPOINT.stat().st_size // 2
        for pid in processes_of(process)[-ranks:]:
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (limit, limit))
        assert process.wait(60) == 1
        message = [line for line in process.stderr if line.startswith("maxton")]
    assert message == [f"maxton: cannot write {CHECKPOINT}: File too large\n"]
    assert "continues from its checkpoint" in maxton(*words, *BRIEFLY, status=75).stdout
