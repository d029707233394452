"""Sweeps that `maxton run` does in turn."""

import csv
import shutil
import signal
from pathlib import Path

import h5py
import pytest

from scenes import (
    BODIES,
    FIELDS,
    SPECTRAL_MONITORS,
    assert_same_output,
    attributes,
    files_in,
    maxton,
    running,
    wait_for,
)

OUT = Path("sweep.out")
SEEDS = "bodies.0.seed = [1, 2, 3]"


def write_sweep(lines, config=BODIES):
    Path("sweep.toml").write_text(f"{config}\n[sweep]\n{lines}")


def index():
    with (OUT / "index.csv").open(newline="") as table:
        return list(csv.reader(table))


def write_stars(name, mass):
    Path(name).write_text(f"mass,x,y,z,vx,vy,vz\n{mass},0,0,0,0,0,0\n1,1,0,0,0,1,0\n")


@pytest.fixture
def finished():
    """The files of a finished sweep over three seeds."""
    write_sweep(SEEDS)
    maxton("run", "sweep.toml")
    return files_in(OUT)


def test_each_combination_is_the_run_that_the_index_gives():
    write_sweep('time.step = [0.01, "5 kyr"]\n"bodies.0.position" = [[0, 0, 0], [1, 2, 3]]')
    maxton("run", "sweep.toml", "--device", "cpu")
    assert index() == [
        ["folder", "time.step", "bodies.0.position"],
        ["000", "0.01", "[0, 0, 0]"],
        ["001", "0.01", "[1, 2, 3]"],
        ["002", "5 kyr", "[0, 0, 0]"],
        ["003", "5 kyr", "[1, 2, 3]"],
    ]
    maxton("run", "bodies.toml", "--set", "bodies.0.position=[1, 2, 3]", "--device", "cpu")
    assert_same_output(OUT / "003", "bodies.out")


def test_the_index_keeps_text_as_text():
    for name in ('a, "b".csv', "=SUM(1).csv"):
        write_stars(name, 2)
    write_sweep("""bodies.1.file = ['a, "b".csv', '=SUM(1).csv']""")
    maxton("run", "sweep.toml")
    assert [row[1] for row in index()[1:]] == ['a, "b".csv', "'=SUM(1).csv"]


def test_each_point_runs_on_all_ranks():
    write_sweep("time.steps = [20, 30]", FIELDS)
    assert maxton("run", "sweep.toml", ranks=2).stdout.count("Point 001") == 1
    assert [attributes(OUT / "001")[name] for name in ("ranks", "steps")] == [2, 30]
    complaint = maxton("run", "sweep.toml", "--set", "sweep.time.steps=[1, 0]", ranks=2, status=2)
    assert complaint.stderr.count("point 001") == 1


def test_spectra_are_joined():
    write_sweep("sources.feed.amplitude = [1, 2]", FIELDS + SPECTRAL_MONITORS)
    maxton("run", "sweep.toml", "--set", "spectrum.points=3")
    joined = (OUT / "spectra/power.csv").read_text()
    header, *rows = (OUT / "001/power.csv").read_text().splitlines()
    assert joined.splitlines()[0] == f"folder,sources.feed.amplitude,{header}"
    assert joined.splitlines()[4:] == [f"001,2,{row}" for row in rows]
    assert not (OUT / "spectra/near.csv").exists()

    shutil.rmtree(OUT / "spectra")
    maxton("resume", OUT)
    assert (OUT / "spectra/power.csv").read_text() == joined
    maxton("run", "bodies.toml", "-o", OUT, "--overwrite")
    assert not (OUT / "spectra").exists()


def test_check_sums_the_points_up():
    write_sweep("time.steps = [100, 200]", FIELDS)
    assert "  steps   300 in all" in maxton("check", "sweep.toml").stdout
    assert not OUT.exists()


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("grid.spacing = [0.1, -1]", "point 001, where grid.spacing = -1"),
        ("sources.feed.position.0 = [0, 0.1, 99]", "point 002, where sources.feed.position.0 = 99"),
        ("grid.spacing = [0.1, 0.0001]", "of memory"),
        (f"time.steps = {[*range(1, 102)]}\ngrid.size.0 = {[*range(1, 101)]}", "limit of 10000"),
    ],
    ids=["config", "plan", "room", "size"],
)
def test_one_bad_point_stops_all_before_anything_is_written(line, hint):
    write_sweep(line, FIELDS)
    assert hint in maxton("run", "sweep.toml", status=2).stderr
    assert not OUT.exists()


def test_finished_points_are_skipped(finished):
    shutil.rmtree(OUT / "001")
    assert maxton("run", "sweep.toml").stdout.count("already finished") == 2
    assert attributes(OUT / "001")["status"] == "finished"
    assert (OUT / "002/result.h5").read_bytes() == finished["002/result.h5"]


def test_one_failure_does_not_stop_the_rest(finished):
    for point in ("000", "002"):
        shutil.rmtree(OUT / point)
    (OUT / "000/result.h5").mkdir(parents=True)
    assert "1 of 3 points failed: 000" in maxton("run", "sweep.toml", status=1).stderr
    assert attributes(OUT / "002")["status"] == "finished"


def test_a_stopped_sweep_resumes_from_its_folder_alone():
    write_stars("stars.csv", 5)
    write_sweep("time.duration = [0.1, 2000, 0.2]", BODIES + "[[bodies]]\nfile = 'stars.csv'")
    words = ("run", "sweep.toml", "--set", "output.every=100")
    with running(*words) as process:
        wait_for(OUT / "001/bodies.pvd", process)
        process.send_signal(signal.SIGSTOP)
        assert "another run" in maxton(*words, status=2).stderr
        process.terminate()
        process.send_signal(signal.SIGCONT)
        assert process.wait() == 75
    assert "1 finished, 1 stopped, 1 not started" in maxton("status", OUT).stdout

    for name in ("stars.csv", "sweep.toml"):
        Path(name).unlink()
    maxton("resume", OUT.rename("moved"))
    with h5py.File("moved/002/result.h5") as result:
        assert list(result["bodies/mass"][-2:]) == [5, 1]


def test_a_sweep_resumes_once_its_folder_holds_the_config():
    write_sweep("bodies.0.seed = [1, 2, 3, 4, 5, 6, 7, 8]")
    with running("run", "sweep.toml", "--device", "cpu") as process:
        while not (OUT / ".maxton/config.toml").exists():
            assert process.poll() is None
    maxton("resume", OUT / "007")
    assert attributes(OUT / "007")["status"] == "finished"
    maxton("resume", OUT)
    assert attributes(OUT / "000")["status"] == "finished"


def test_wall_time_covers_the_whole_sweep():
    write_sweep("time.duration = [1e5, 2e5]")
    maxton("run", "sweep.toml", "--set", "output.every=1e4", "--wall-time", "1s", status=75)
    assert not (OUT / "001").exists()


@pytest.mark.parametrize("seeds", ["[1, 2, 3, 4]", "[1, 2]", "[3, 2, 1]"])
def test_a_changed_sweep_is_refused(finished, seeds):
    write_sweep(f"bodies.0.seed = {seeds}")
    assert "different config" in maxton("run", "sweep.toml", status=2).stderr
    assert files_in(OUT) == finished


def test_overwrite_leaves_no_stale_point_and_keeps_the_users_files(finished):
    (OUT / "000/notes.txt").write_text("mine")
    write_sweep("bodies.0.seed = [3]")
    maxton("run", "sweep.toml", "--overwrite")
    assert {path.name for path in OUT.iterdir()} == {".maxton", "000", "index.csv"}
    assert (OUT / "000/bodies.csv").read_bytes() == finished["002/bodies.csv"]
    assert (OUT / "000/notes.txt").read_text() == "mine"


def test_a_sweep_and_a_single_run_replace_each_other_only_when_told_to(finished):
    maxton("run", "bodies.toml", "-o", OUT, status=2)
    maxton("run", "bodies.toml", "-o", OUT, "--overwrite")
    assert not (OUT / "000").exists()
    maxton("run", "sweep.toml", status=2)
    maxton("run", "sweep.toml", "--overwrite")
    assert files_in(OUT).keys() == finished.keys()


def test_overwrite_spares_a_point_that_is_an_input(finished):
    words = ("--set", "bodies.0={file='sweep.out/001/bodies.csv'}", "--overwrite")
    assert "this input" in maxton("run", "bodies.toml", "-o", OUT, *words, status=2).stderr
    assert files_in(OUT) == finished
