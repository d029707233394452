"""What `maxton submit` and `maxton status` do where there is no Slurm."""

import re
import subprocess
from pathlib import Path

import pytest

from scenes import BODIES, maxton


@pytest.fixture(autouse=True)
def profile(monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(Path.cwd()))
    monkeypatch.setenv("PATH", str(Path.cwd()))
    Path("maxton").mkdir()
    return Path("maxton/profile.toml")


def script_for(words):
    return maxton("submit", *words.split(), "--dry-run").stdout


def options_in(script):
    return dict(re.findall(r"^#SBATCH --([\w-]+)=?(.*)$", script, re.MULTILINE))


def test_a_dry_run_prints_a_script_and_writes_nothing():
    script = script_for("fields.toml")
    assert subprocess.run(["/bin/bash", "-n"], input=script, text=True).returncode == 0
    assert "--device cpu" in script
    assert "--overwrite" not in script
    assert "gpus" not in options_in(script)
    assert not Path("fields.out").exists()


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("--time 2h", {"time": "02:00:00", "signal": "B:USR1@600"}),
        ("--time 1-12", {"time": "1-12:00:00"}),
        ("--time 30s", {"time": "00:01:00", "signal": None}),
        ("--ranks 3", {"ntasks": "3", "nodes": None, "cpus-per-task": "1"}),
        ("--gpus 2", {"ntasks": "2", "gpus": "2", "gpus-per-task": "1"}),
        ("--nodes 2 --gpus 4", {"ntasks": "4", "ntasks-per-node": "2", "gpus-per-node": "2"}),
    ],
)
def test_options_reach_the_script(words, expected):
    options = options_in(script_for(f"fields.toml {words}"))
    assert {name: options.get(name) for name in expected} == expected


def test_a_one_minute_job_has_most_of_it_to_work_in():
    assert "--wall-time 45s" in script_for("fields.toml --time 1")


def test_memory_follows_the_run_and_not_this_machine():
    huge = "fields.toml --set grid.spacing=0.0004 --set monitors=[] --nodes"
    field_mebibytes = 3000 * 2500 * 2000 * 6 * 4 / 2**20
    one, eight = (int(options_in(script_for(f"{huge} {n}"))["mem"][:-1]) for n in (1, 8))
    assert field_mebibytes < one < 4 * field_mebibytes
    assert eight == pytest.approx(one / 8, rel=0.15)


def test_the_profile_gives_site_settings_and_flags_win(profile):
    profile.write_text("""
        account = "optics"
        partition = "short"
        cores_per_rank = 16
        time_limit = "5 min"
        mpi = "pmi2"
        setup = ["module purge", "module load openmpi"]
        sbatch = ["--qos=long", "--mem=0"]""")
    script = script_for("fields.toml --ranks 2 --partition wide")
    expected = {"account": "optics", "partition": "wide", "cpus-per-task": "16", "qos": "long"}
    assert options_in(script).items() >= (expected | {"time": "00:05:00", "mem": "0"}).items()
    assert "--mem-per-cpu" not in script
    assert re.search("module purge\nmodule load openmpi\n.*srun --mpi=pmi2", script, re.DOTALL)


def test_a_mistake_in_the_profile_is_located(profile):
    profile.write_text('\nacount = "optics"')
    complaint = maxton("submit", "fields.toml", "--dry-run", status=2).stderr
    assert "profile.toml:2: acount: unknown key; did you mean account?" in complaint


def test_a_sweep_is_an_array():
    Path("bodies.toml").write_text(BODIES + "[sweep]\nbodies.0.seed = [1, 2, 3]")
    assert options_in(script_for("bodies.toml"))["array"] == "0-2"


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        (["--set", "grid.spacing=-1"], "grid.spacing"),
        (["--set", "sweep.sources.0.position.0=[0, 99]"], "point 001"),
        (["--time", "soon"], "--time"),
        (["--ranks", "0"], "--ranks"),
        (["--ranks", "100000"], "ranks"),
        (["--nodes", "4", "--ranks", "2"], "--nodes"),
        (["--account", "a\n#SBATCH --exclusive"], "--account"),
        (["-o", "two\nlines"], "line break"),
        (["-o", "."], "did not write"),
        ([], "sbatch is not on PATH"),
    ],
)
def test_bad_input_writes_nothing(words, hint):
    before = set(Path().iterdir())
    assert hint in maxton("submit", "fields.toml", *words, status=2).stderr
    assert set(Path().iterdir()) == before


def test_status_follows_a_run(start_endless_run):
    assert "no run" in maxton("status", "fields.out", status=2).stderr
    process = start_endless_run()
    assert "running" in maxton("status", "fields.out").stdout
    process.terminate()
    process.wait()
    assert re.search("stopped.*checkpoint", maxton("status", "fields.out").stdout, re.DOTALL)
    maxton("run", "bodies.toml")
    assert re.search(r"finished.*40 \(100 %\)", maxton("status", "bodies.out").stdout, re.DOTALL)


def test_status_of_a_job_needs_no_slurm():
    maxton("run", "bodies.toml")
    Path("bodies.out/job").mkdir()
    Path("bodies.out/job/submission").write_text("17\nabc\n")
    text = maxton("status", "bodies.out").stdout
    assert "cannot ask Slurm about job 17" in text
    assert "finished" in text
