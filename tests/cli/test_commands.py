"""The command line: help, mistakes, `check`, `init`, and what a run prints."""

import fcntl
import os
import pty
import struct
import termios
from pathlib import Path

import pytest

from scenes import EXAMPLES, ROOT, files_in, maxton


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("--help", ["run", "resume", "check", "init"]),
        ("run --help", ["CONFIG", "--output", "--device", "--set", "--overwrite", "--quiet"]),
        ("resume --help", ["DIR", "--device", "--threads", "--wall-time", "--quiet"]),
        ("check -h", ["CONFIG", "--threads"]),
        ("init --help", ["[EXAMPLE]"]),
    ],
)
def test_help(words, expected):
    text = maxton(*words.split()).stdout
    assert [word for word in expected if word not in text] == []


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        ("", "Usage"),
        ("chek fields.toml", "did you mean check?"),
        ("fields.toml", "maxton run fields.toml"),
        ("run", "CONFIG is missing"),
        ("run fields.toml bodies.toml", "bodies.toml"),
        ("run missing.toml", "missing.toml"),
        ("run fields.toml --overwrit", "did you mean --overwrite?"),
        ("run fields.toml --thread=2", "did you mean --threads?"),
        ("run fields.toml --threads 0", "--threads"),
        ("run fields.toml --threads two", "--threads"),
        ("run fields.toml --device gpu", "cuda"),
        ("run fields.toml --set grid.spacing=0.0001", "of memory"),
        ("check fields.toml --set grid.spacing=0.0001", "of memory"),
        (
            "run fields.toml --set grid.spacing=0.01 --set time.steps=2000000"
            " --set monitors.volume.every=1",
            "of disk space",
        ),
        ("run fields.toml --wall-time soon", "--wall-time"),
        ("resume", "DIR is missing"),
        ("resume fields.out", "no run to resume"),
        ("init plumer", "did you mean plummer?"),
    ],
)
def test_a_mistake_exits_2_with_a_hint_and_no_output(words, hint):
    assert hint in maxton(*words.split(), status=2).stderr
    assert sorted(path.name for path in Path().iterdir()) == ["bodies.toml", "fields.toml"]


def test_cuda_without_a_gpu_is_bad_input():
    hidden = {**os.environ, "CUDA_VISIBLE_DEVICES": ""}
    done = maxton("run", "fields.toml", "--device", "cuda", status=2, env=hidden)
    assert "--device cpu" in done.stderr


def test_check_sizes_the_run_and_writes_nothing():
    lines = maxton("check", "fields.toml", "--device", "cpu", "--threads", "3").stdout.splitlines()
    rows = dict(line.split(maxsplit=1) for line in lines[-6:])
    assert list(rows) == ["cells", "steps", "device", "memory", "disk", "time"]
    assert (rows["cells"], rows["steps"]) == ("10,560", "120")
    assert rows["device"].endswith("3 threads")
    assert not Path("fields.out").exists()


def test_check_foresees_the_disk_space():
    finer = ("fields.toml", "--set", "grid.spacing=0.025")
    amount, unit = maxton("check", *finer).stdout.splitlines()[-2].split()[-2:]
    maxton("run", *finer)
    used = sum(map(len, files_in("fields.out").values()))
    assert (float(amount), unit) == (pytest.approx(used / 1e6, rel=0.1), "MB")


def test_init_lists_every_example():
    listed = dict(line.split(maxsplit=1) for line in maxton("init").stdout.splitlines()[2:])
    assert sorted(listed) == EXAMPLES
    for name, description in listed.items():
        assert (ROOT / f"configs/{name}.toml").read_text().startswith(f"# {description}\n")


def test_init_never_overwrites():
    Path("plummer.toml").write_text("mine")
    assert "exists" in maxton("init", "plummer", status=2).stderr
    assert Path("plummer.toml").read_text() == "mine"


def test_a_log_is_plain_and_names_the_files_to_open():
    text = maxton("run", "fields.toml").stdout
    assert "\033" not in text
    for part in ("cells/s", "fields.out/result.h5", "fields.out/volume.pvd", "fields.out/near.csv"):
        assert part in text


def test_quiet_prints_nothing():
    done = maxton("run", "bodies.toml", "--quiet")
    assert done.stdout + done.stderr == ""


@pytest.mark.parametrize("width", [50, 120])
def test_the_progress_bar_fits_the_terminal(start_endless_run, width):
    screen, terminal = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, width, 0, 0))
    start_endless_run(stdout=terminal)
    os.close(terminal)
    text = ""
    while text.count("\r\033[K") < 4:
        text += os.read(screen, 4096).decode()
    os.close(screen)
    bars = text.split("\r\033[K")[1:-1]
    assert all(bar.startswith("[") and len(bar) < width for bar in bars)
    assert all("%" in bar and "left" in bar for bar in bars)
    assert width < 80 or "cells/s" in bars[-1]
