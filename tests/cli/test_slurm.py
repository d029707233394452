"""Jobs in a real Slurm. test_submit.py has what needs none."""

import os
import shutil
import subprocess
from pathlib import Path

import h5py
import pytest

from cluster import running_cluster, stopping, wait_until, why_no_slurm
from scenes import BODIES, FIELDS, assert_same_output, attributes, command, maxton

HELD = ("--partition", "closed")
# A few seconds of stepping, and few frames.
LONG = ("--set", "time.steps=60000", "--set", "monitors.volume.every=5000")
LONG += ("--set", "monitors.slice.every=5000")
ENDLESS_BODIES = ("--set", "bodies.0.count=2000", "--set", "time.duration=1e4")
ENDLESS_BODIES += ("--set", "output.every=1e3")


@pytest.fixture(scope="module")
def cluster():
    if reason := why_no_slurm():
        (pytest.fail if os.environ.get("MAXTON_REQUIRE_SLURM") else pytest.skip)(reason)
    with running_cluster() as started:
        yield started


@pytest.fixture
def slurm(cluster, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(Path.cwd()))
    yield cluster
    cluster.cancel_all()


def write_profile(text):
    Path("maxton").mkdir()
    Path("maxton/profile.toml").write_text(text)


def assert_same_bits(folder, reference):
    shutil.rmtree(Path(folder) / "job")
    assert_same_output(folder, reference, vtk=False)


def starts_in(log):
    return Path(log).read_text().count(" starts on ")


def test_two_ranks_in_a_folder_with_an_awkward_name(slurm):
    config = Path("""it's "my" $HOME.toml""")
    config.write_text(FIELDS)
    folder = Path("""a b/'c' "d" $(touch e) `touch f` 100%j #g""")
    slurm.maxton("submit", config, "-o", folder, "--ranks", 2, "--wait")
    assert attributes(folder)["ranks"] == 2
    assert starts_in(folder / "job/slurm.log") == 1
    assert not Path("e").exists()
    assert not Path("f").exists()
    assert "already finished" in slurm.maxton("submit", config, "-o", folder).stdout
    assert slurm.jobs() == []
    maxton("run", config, "-o", "local", "--device", "cpu")
    assert_same_bits(folder, "local")


def test_a_requeued_job_ends_with_the_bits_of_an_unbroken_run(slurm):
    words = command("submit", "fields.toml", *LONG, "--ranks", 2, "--wait")
    with stopping(slurm.start(words, stdout=subprocess.PIPE)) as waiting:
        wait_until(Path("fields.out/volume.pvd").exists)
        [job] = slurm.jobs()
        assert f"{job}, RUNNING" in slurm.maxton("status", "fields.out").stdout
        slurm.call("scancel", "--batch", "--signal=USR1", job)
        maxton("run", "fields.toml", *LONG, "-o", "local", "--device", "cpu")
        assert waiting.wait(timeout=150) == 0
    assert starts_in("fields.out/job/slurm.log") == 2
    assert_same_bits("fields.out", "local")


def test_a_job_requeues_itself_ahead_of_a_one_minute_limit(slurm):
    slurm.maxton("submit", "bodies.toml", *ENDLESS_BODIES, "--time", 1)
    log = Path("bodies.out/job/slurm.log")
    wait_until(lambda: log.exists() and "continues from its checkpoint" in log.read_text(), 100)
    assert "TIME LIMIT" not in log.read_text()


def test_a_cancelled_job_stays_cancelled_and_can_be_submitted_again(slurm):
    slurm.maxton("submit", "fields.toml", *LONG)
    wait_until(Path("fields.out/volume.pvd").exists)
    slurm.cancel_all()
    assert attributes("fields.out")["status"] == "stopped"
    slurm.maxton("submit", "fields.toml", *LONG, "--wait")
    assert attributes("fields.out")["status"] == "finished"


def test_a_queued_job_keeps_its_inputs_and_is_not_doubled(slurm):
    stars = Path("stars.csv")
    stars.write_text("mass,x,y,z,vx,vy,vz\n3,0,0,0,0,0,0\n4,1,0,0,0,1,0\n")
    words = ("submit", "bodies.toml", "--set", "bodies.0={file='stars.csv'}", *HELD)
    slurm.maxton(*words)
    assert "already queued" in slurm.maxton(*words).stdout
    assert "different config" in slurm.maxton("submit", "bodies.toml", status=2).stderr
    assert "is queued" in slurm.maxton("run", "bodies.toml", "--overwrite", status=2).stderr
    [job] = slurm.jobs()
    assert "PENDING" in slurm.maxton("status", "bodies.out").stdout

    stars.unlink()
    Path("bodies.toml").write_text("spoilt")
    slurm.call("scontrol", "update", f"job={job}", "partition=main")
    wait_until(lambda: not slurm.jobs())
    with h5py.File("bodies.out/result.h5") as result:
        assert list(result["bodies/mass"]) == [3, 4]


def test_a_job_that_never_started_can_be_resumed_by_hand(slurm):
    slurm.maxton("submit", "bodies.toml", *HELD)
    slurm.cancel_all()
    Path("bodies.toml").unlink()
    maxton("resume", "bodies.out")
    assert attributes("bodies.out")["status"] == "finished"


def test_a_job_ignores_the_step_that_it_was_submitted_from(slurm):
    slurm.call("env", "SLURM_STEP_NUM_TASKS=2", *command("submit", "bodies.toml", "--wait"))
    assert attributes("bodies.out")["status"] == "finished"


def test_an_array_runs_the_unfinished_points_and_requeues_only_the_one_that_stopped(slurm):
    Path("fields.toml").write_text(FIELDS + "[sweep]\ntime.steps = [10, 20, 60000, 30]")
    folder = Path("50% of $it's")
    words = ("fields.toml", "-o", folder, *LONG[2:])
    slurm.maxton("submit", *words, *HELD)
    slurm.cancel_all()
    maxton("run", folder / ".maxton/001.toml", "-o", folder / "001")

    with stopping(slurm.start(command("submit", *words, "--wait"))) as waiting:
        wait_until((folder / "002/volume.pvd").exists)
        [task] = (job for job in slurm.jobs() if job.endswith("_2"))
        slurm.call("scancel", "--batch", "--signal=USR1", task)
        assert waiting.wait(timeout=150) == 0
    starts = {log.name: starts_in(log) for log in folder.glob("job/*.log")}
    assert starts == {"000.log": 1, "002.log": 2, "003.log": 1}
    assert "4 finished" in slurm.maxton("status", folder).stdout


def test_a_failure_is_not_requeued_and_spares_the_other_points(slurm):
    Path("bodies.toml").write_text(BODIES + "[sweep]\nbodies.0.seed = [1, 2]")
    write_profile("setup = '[[ $SLURM_ARRAY_TASK_ID == 1 ]] || ulimit -f 8'")
    assert "000" in slurm.maxton("submit", "bodies.toml", "--wait", status=1).stderr
    assert starts_in("bodies.out/job/000.log") == 1
    assert attributes("bodies.out/001")["status"] == "finished"


def test_a_job_that_gets_nowhere_gives_up(slurm):
    write_profile("setup = 'srun() { return 75; }'")
    slurm.maxton("submit", "bodies.toml", "--ranks", 2, "--wait", status=1)
    assert starts_in("bodies.out/job/slurm.log") == 3


@pytest.mark.parametrize("options", ["--gpus 2", "--gpus 1 --ranks 4", "--gpus 2 --nodes 1"])
def test_slurm_accepts_a_request_for_gpus(slurm, options):
    script = slurm.maxton("submit", "fields.toml", *options.split(), "--dry-run").stdout
    Path("job.sh").write_text(script)
    assert "to start at" in slurm.call("sbatch", "--test-only", "job.sh").stderr


def test_a_refusal_is_passed_on_and_leaves_the_folder_free(slurm):
    Path("bodies.toml").write_text(BODIES + "[sweep]\nbodies.0.seed = [1, 2]")
    done = slurm.maxton("submit", "bodies.toml", "-o", "out", "--partition", "nowhere", status=1)
    assert "invalid partition" in done.stderr
    maxton("run", "fields.toml", "-o", "out")
    assert not Path("out/index.csv").exists()
