"""Waveform files, and the runs that a tilted wave takes, through the command line."""

from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from scenes import assert_same_output, attributes, datasets_in, maxton

CELL = """\
solver = "fdtd"
length_unit = "um"
[grid]
size = [0.4, 0.05, 1.2]
spacing = 0.05
[boundary]
x = "periodic"
y = "periodic"
[spectrum]
wavelength = [1.2, 1.5]
points = 3
[materials.glass]
index = 1.5
[[objects]]
shape = "box"
size = [0.2, inf, 0.3]
material = "glass"
[[monitors]]
name = "split"
type = "reflection_transmission"
[[sources]]
type = "plane_wave"
"""
TILTED = ("run", "cell.toml", "--set", "sources.0.angle=20")
OWN = ("run", "cell.toml", "--set", 'sources.0.file="wave.csv"')
FEMTOSECONDS = np.linspace(0, 40, 401)


def packet(femtoseconds):
    return 3 * np.exp(-(((femtoseconds - 20) / 4) ** 2)) * np.sin(1.4 * (femtoseconds - 20))


@pytest.fixture(autouse=True)
def _cell():
    Path("cell.toml").write_text(CELL)


def save_waveform(scale, **options):
    np.savetxt("wave.csv", np.c_[FEMTOSECONDS * scale, packet(FEMTOSECONDS)], **options)


@pytest.mark.parametrize(
    ("scale", "options", "words"),
    [
        (1e-15, {}, ()),
        (1e-15, {"header": "time,value", "delimiter": ","}, ()),
        (1, {"header": "Time (fs);Amplitude [V/m]", "delimiter": ";", "comments": ""}, ()),
        (1e-3, {"header": "t signal"}, ("--set", 'sources.0.time_unit="ps"')),
    ],
)
def test_waveform_files_are_read_as_users_save_them(scale, options, words):
    save_waveform(scale, **options)
    maxton(*OWN, *words)
    found = datasets_in("cell.out/result.h5")
    times = found["sources/source_0/time"]
    assert_allclose(found["sources/source_0/field"], packet(times * 1e15), atol=1e-3)


@pytest.mark.parametrize(
    ("header", "words", "message"),
    [
        ("", (), "set time_unit"),
        ("time (a.u.),value", (), "no known unit of time"),
        ("time (fs),value", ("--set", 'sources.0.time_unit="ps"'), "disagrees with"),
    ],
)
def test_a_waveforms_times_need_one_true_unit(header, words, message):
    save_waveform(1, header=header, delimiter=",")
    assert message in maxton(*OWN, *words, status=2).stderr


def test_the_runs_of_a_tilted_wave_give_the_same_bits_on_ranks_and_resumed(device):
    tilted = (*TILTED, "--device", device)
    printed = maxton(*tilted, "-o", "whole").stdout
    assert "3 runs" in printed
    assert "split: reflectance peaks at" in printed
    found = datasets_in("whole/result.h5")
    total = found["monitors/split/reflectance"] + found["monitors/split/transmittance"]
    assert_allclose(total, [1, 1, 1], atol=1e-4)

    maxton(*tilted, "-o", "ranks", ranks=2)
    assert_same_output("ranks", "whole")

    maxton(*tilted, "-o", "resumed", "--wall-time", "0.001s", status=75)
    maxton("resume", "resumed", "--device", device)
    assert_same_output("resumed", "whole")


def test_a_tilted_wave_and_a_beam_give_the_same_bits_on_ranks_and_resumed(device):
    scene = CELL.replace('x = "periodic"\n', "").replace("[0.4, 0.05, 1.2]", "[6, 0.05, 1.2]")
    scene = scene.replace('"reflection_transmission"', '"field"')
    beam = '[[sources]]\ntype = "gaussian_beam"\nwaist = 1.2\nangle = -10\n'
    Path("cell.toml").write_text(scene + beam)
    both = (*TILTED, "--device", device)
    maxton(*both, "-o", "whole")
    maxton(*both, "-o", "split", "--wall-time", "0.001s", ranks=3, status=75)
    maxton("resume", "split", "--device", device, ranks=2)
    assert_same_output("split", "whole", vtk=False)


def test_resuming_takes_unsettled_runs_again():
    maxton(*TILTED, "-o", "whole")
    steps = attributes("whole")["steps"]
    # Steps are about 0.11 fs long.
    limit = f'time.max_duration="{0.07 * steps / 3} fs"'
    assert "of the 3 runs had not settled" in maxton(*TILTED, "--set", limit, status=1).stderr
    maxton("resume", "cell.out")
    assert_same_output("cell.out", "whole")


def test_flat_layers_take_no_steps():
    maxton(*TILTED, "--set", "objects.0.size=[inf, inf, 0.3]", ranks=2)
    assert attributes("cell.out")["steps"] == 0
    assert len(Path("cell.out/split.csv").read_text().splitlines()) == 4
