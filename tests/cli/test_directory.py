"""What `maxton run` does with a folder that is not empty, and when it is cut short."""

import resource
from pathlib import Path

import pytest

from scenes import BODIES, ENDLESS, attributes, files_in, maxton

OUT = Path("fields.out")
FEWER_STEPS = ("--set", "time.steps=60")


@pytest.fixture
def finished():
    """The files of a finished run in fields.out."""
    maxton("run", "fields.toml")
    return files_in(OUT)


def test_a_finished_run_is_skipped(finished):
    assert "already finished" in maxton("run", "fields.toml").stdout
    assert files_in(OUT) == finished


def test_another_config_is_refused(finished):
    assert "--overwrite" in maxton("run", "fields.toml", *FEWER_STEPS, status=2).stderr
    assert files_in(OUT) == finished


@pytest.mark.parametrize("setting", ["grid.spacng=1", "sources.feed.position=[9,9,9]"])
def test_bad_input_neither_writes_nor_removes(finished, setting):
    maxton("run", "fields.toml", "--overwrite", "--set", setting, status=2)
    assert files_in(OUT) == finished
    maxton("run", "fields.toml", "-o", "new", "--set", setting, status=2)
    assert not Path("new").exists()


@pytest.mark.usefixtures("finished")
def test_overwrite_removes_only_what_maxton_wrote():
    notes = ["notes.csv", "frames/volume/mine.vti"]
    for name in notes:
        (OUT / name).write_text("mine")
    maxton("run", "bodies.toml", "-o", OUT, "--overwrite")
    maxton("run", "bodies.toml")
    assert set(files_in(OUT)) == {*files_in("bodies.out"), *notes}
    assert not (OUT / "frames/slice").exists()


def test_a_users_folder_needs_overwrite():
    assert "--overwrite" in maxton("run", "fields.toml", "-o", ".", status=2).stderr
    maxton("run", "fields.toml", "-o", ".", "--overwrite")
    maxton("run", "fields.toml", "-o", ".", "--overwrite", *FEWER_STEPS)
    assert attributes(Path())["steps"] == 60
    assert Path("bodies.toml").read_text() == BODIES


@pytest.mark.parametrize("name", ["result.h5", "checkpoint.h5", "near.csv", "volume.pvd", "frames"])
def test_a_users_file_keeps_its_name(name):
    OUT.mkdir()
    (OUT / name).write_text("mine")
    assert name in maxton("run", "fields.toml", "--overwrite", status=2).stderr
    assert files_in(OUT) == {name: b"mine"}


def test_a_users_file_among_the_frames_stops_the_run():
    mine = OUT / "frames/volume/000002.vti"
    mine.parent.mkdir(parents=True)
    mine.write_text("mine")
    assert mine.name in maxton("run", "fields.toml", "--overwrite", status=1).stderr
    assert mine.read_text() == "mine"


def test_overwrite_never_removes_the_input():
    maxton("run", "bodies.toml")
    before = files_in("bodies.out")
    Path("bodies.toml").write_text(
        'solver = "nbody"\nunits = "galactic"\ntime = { duration = 0.1, step = 0.01 }\n'
        'bodies = [{ file = "bodies.out/bodies.csv" }]\n'
    )
    assert "bodies.csv" in maxton("run", "bodies.toml", "--overwrite", status=2).stderr
    assert files_in("bodies.out") == before


def test_a_file_is_no_folder():
    assert "-o" in maxton("run", "fields.toml", "-o", "bodies.toml", status=2).stderr
    assert "-o" in maxton("run", "fields.toml", "-o", "bodies.toml/below", status=2).stderr


def test_two_runs_cannot_share_a_folder(start_endless_run):
    first = start_endless_run()
    assert "another run" in maxton("run", "fields.toml", *ENDLESS, status=2).stderr
    assert "another run" in maxton("resume", OUT, status=2).stderr
    assert "another run" in maxton("run", "fields.toml", "--overwrite", status=2).stderr
    assert first.poll() is None


def test_job_files_count_as_nothing_and_survive_overwrite():
    script = OUT / "job/job.sh"
    script.parent.mkdir(parents=True)
    script.write_text("script")
    maxton("run", "fields.toml")
    maxton("run", "bodies.toml", "-o", OUT, "--overwrite")
    assert script.read_text() == "script"


def test_a_killed_run_starts_again(start_endless_run):
    killed = start_endless_run()
    killed.kill()
    killed.wait()
    (OUT / "volume.pvd").unlink()
    again = start_endless_run()
    again.terminate()
    assert "starts again" in again.communicate()[0]


@pytest.mark.parametrize(
    ("config", "limit", "victim"),
    [
        ("fields.toml", 2_000, "frames/"),
        ("fields.toml", 20_000, "frames/volume/000000."),
        ("bodies.toml", 4_000, "snapshots/"),
        ("bodies.toml", 15_000, "result.h5"),
    ],
)
def test_a_failed_write_is_one_clear_error(config, limit, victim):
    def cap_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    done = maxton("run", config, "-o", OUT, status=1, preexec_fn=cap_file_size)
    (message,) = done.stderr.splitlines()
    assert message.startswith(f"maxton: cannot write {OUT}/{victim}")
    assert message.endswith("File too large")
    assert "starts again" in maxton("run", config, "-o", OUT).stdout
    assert attributes(OUT)["status"] == "finished"
