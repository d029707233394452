"""One run on several MPI ranks."""

import os
import re
import resource
from pathlib import Path

import pytest
from numpy.testing import assert_allclose

from scenes import (
    FINER,
    MPIRUN,
    assert_same_output,
    attributes,
    command,
    datasets_in,
    execute,
    maxton,
    processes_of,
    running,
    wait_for,
)

CORES = len(os.sched_getaffinity(0))
MANY_BODIES = ("--set", "bodies.0.count=1500")


def own_lines(stderr):
    """Open MPI 5 adds a report between lines of dashes, and cannot be told not to."""
    return "".join(re.split(r"^-{40,}\n", stderr, flags=re.MULTILINE)[::2]).splitlines()


@pytest.fixture(scope="module")
def alone(configs, device):
    """The output of one rank, by config."""
    folder = configs / f"alone.{device}"
    for name, settings in (("fields", FINER), ("bodies", MANY_BODIES)):
        maxton("run", configs / f"{name}.toml", "-o", folder / name, "--device", device, *settings)
    return folder


def unequal_ranks(first, others, **options):
    """Runs two command lines as the three ranks of one run."""
    return execute([*MPIRUN, "-n", "1", *first, ":", "-n", "2", *others], **options)


@pytest.mark.parametrize("ranks", [2, 3, 4])
def test_fields_have_the_same_bits(alone, device, ranks):
    done = maxton("run", "fields.toml", "--device", device, *FINER, ranks=ranks)
    assert done.stdout.count("Finished") == 1
    assert "\033" not in done.stdout
    assert attributes("fields.out")["ranks"] == ranks
    assert_same_output("fields.out", alone / "fields", vtk=False)


@pytest.mark.parametrize("ranks", [2, 3, 4])
def test_bodies_agree_to_rounding(alone, device, ranks):
    maxton("run", "bodies.toml", "--device", device, *MANY_BODIES, ranks=ranks)
    for file in ("result.h5", "snapshots/snapshot_000004.hdf5"):
        ours, theirs = datasets_in(f"bodies.out/{file}"), datasets_in(alone / "bodies" / file)
        assert set(ours) == set(theirs)
        for name, values in theirs.items():
            assert_allclose(ours[name], values, rtol=1e-10, atol=1e-9, err_msg=name)


@pytest.mark.parametrize(("before", "after"), [(1, 3), (4, 1), (2, 3)])
def test_a_run_resumes_on_other_ranks(alone, device, before, after):
    words = ("run", "fields.toml", "--device", device, *FINER, "--wall-time", "1ms")
    for _ in range(2):
        maxton(*words, ranks=before, status=75)
    maxton("resume", "fields.out", "--device", device, ranks=after)
    assert attributes("fields.out")["ranks"] == after
    assert_same_output("fields.out", alone / "fields", vtk=False)


def test_ranks_write_into_a_long_odd_path(alone, device):
    folder = Path("it's: $far" * 20, "ufs:100%" * 20)
    maxton("run", "fields.toml", "-o", folder, "--device", device, *FINER, ranks=2)
    assert_same_output(folder, alone / "fields", vtk=False)


def test_an_mpi_without_threads_writes_the_same(alone, device, monkeypatch):
    monkeypatch.setenv("OMPI_MPI_THREAD_LEVEL", "1")
    maxton("run", "fields.toml", "--device", device, *FINER, ranks=2)
    assert_same_output("fields.out", alone / "fields", vtk=False)


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        ("run fields.toml --overwrit", "did you mean"),
        ("run fields.toml --set grid.spacng=1", "spacing"),
        ("run fields.toml --set sources.feed.position=[9,9,9]", "position"),
        ("run fields.toml -o .", "--overwrite"),
        ("resume fields.out", "no run to resume"),
    ],
)
def test_bad_input_is_one_message(words, hint):
    (message,) = own_lines(maxton(*words.split(), ranks=3, status=2).stderr)
    assert hint in message
    assert not Path("fields.out").exists()


@pytest.mark.parametrize(
    ("config", "hint"), [("missing.toml", "missing.toml"), ("bodies.toml", "another config")]
)
def test_bad_input_on_some_ranks_ends_all(config, hint):
    done = unequal_ranks(command("run", "fields.toml"), command("run", config), status=2)
    (message,) = own_lines(done.stderr)
    assert hint in message
    assert not Path("fields.out").exists()


def failure_under_limit(kind, limit):
    """Limits the last of three ranks in mid-run, and returns the one message that ends them."""
    words = ("run", "fields.toml", "--device", "cpu", *FINER[:2], "--set", "time.steps=20000")
    # Frames are far apart, so that the limit always arrives between two.
    words += ("--set", "monitors.volume.every=1000", "--set", "monitors.slice.every=20000")
    with running(*words, ranks=3) as process:
        wait_for(Path("fields.out/volume.pvd"), process)
        wait_for(Path("fields.out/frames/volume/000000.h5"), process)
        resource.prlimit(processes_of(process)[-1], kind, (limit, limit))
        assert process.wait(60) == 1
        (message,) = [line for line in process.stderr if line.startswith("maxton")]
    return message


def test_a_failed_write_on_one_rank_ends_all():
    message = failure_under_limit(resource.RLIMIT_FSIZE, 1000)
    assert message.startswith("maxton: cannot write fields.out/frames/")
    assert "File too large" in message or "MPI_ERR" in message
    assert attributes("fields.out")["status"] == "failed"


def test_a_rank_that_cannot_open_a_frame_ends_all():
    assert "cannot write fields.out/" in failure_under_limit(resource.RLIMIT_NOFILE, 3)


@pytest.mark.parametrize(
    "launcher",
    [
        {"SLURM_STEP_NUM_TASKS": "2", "SLURM_PROCID": "0"},
        {"PMI_SIZE": "2", "PMI_RANK": "0"},
    ],
)
def test_separate_copies_are_refused(launcher):
    done = maxton("run", "fields.toml", status=2, env={**os.environ, **launcher})
    assert "2 separate copies" in done.stderr
    assert "--mpi=pmix" in done.stderr
    assert not Path("fields.out").exists()


def test_a_batch_script_is_no_launcher():
    job = {"SLURM_JOB_ID": "7", "SLURM_NTASKS": "4", "SLURM_PROCID": "0"}
    maxton("run", "bodies.toml", env={**os.environ, **job})
    assert attributes("bodies.out")["ranks"] == 1


def test_ranks_divide_the_cores_that_they_share(monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS")
    assert maxton("run", "bodies.toml", "--device", "cpu", ranks=2).stderr == ""
    assert attributes("bodies.out")["threads"] == max(CORES // 2, 1)


def test_a_binding_that_idles_cores_is_pointed_out(monkeypatch):
    if CORES == 1:
        pytest.skip("one core")
    monkeypatch.delenv("OMP_NUM_THREADS")
    bound = [*MPIRUN, "--bind-to", "hwthread", "-n", "1", *command("run", "bodies.toml")]
    assert "--bind-to none" in execute(bound).stderr
