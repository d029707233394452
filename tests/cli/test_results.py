"""result.h5, the CSV copies and the Gadget snapshots."""

import resource
import shutil
import tomllib
from pathlib import Path

import h5py
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from scenes import maxton


@pytest.fixture
def fields(fields_run):
    with h5py.File(fields_run / "result.h5") as result:
        yield result


@pytest.fixture
def bodies(bodies_run):
    with h5py.File(bodies_run / "result.h5") as result:
        yield result


def read_csv(path):
    return path.read_text().partition("\n")[0], np.loadtxt(path, delimiter=",", skiprows=1)


def test_root_attributes_describe_the_run(fields, bodies, device):
    expected = {
        "format_version": 1,
        "maxton_version": maxton("--version").stdout.split()[1],
        "status": "finished",
        "stop_reason": "steps",
        "message": "",
        "device": device,
        "ranks": 1,
        "threads": 1,
        "steps": 120,
        "cells": 24 * 22 * 20,
    }
    assert {name: fields.attrs[name] for name in expected} == expected
    assert fields.attrs["device_name"]
    assert fields.attrs["setup_seconds"] > 0
    assert fields.attrs["stepping_seconds"] > 0
    assert tomllib.loads(fields.attrs["config"])["precision"] == "single"
    assert bodies.attrs["bodies"] == 50


def test_every_dataset_has_units_and_scales(fields, bodies):
    def check(name, item):
        if not isinstance(item, h5py.Dataset):
            return
        assert isinstance(item.attrs["units"], str), name
        if not h5py.h5ds.is_scale(item.id):
            assert tuple(len(dimension[0]) for dimension in item.dims) == item.shape, name

    fields.visititems(check)
    bodies.visititems(check)


def test_snapshots_are_in_si_at_cell_centres(fields):
    volume = fields["monitors/volume"]
    assert volume["E"].shape == (len(volume["time"]), 8, 10, 12, 3)
    assert volume["E"].dtype == np.float32
    assert [dim.keys() for dim in volume["H"].dims] == [
        ["time"],
        ["z"],
        ["y"],
        ["x"],
        ["component"],
    ]
    units = {name: volume[name].attrs["units"] for name in ("time", "x", "E", "H")}
    assert units == {"time": "s", "x": "m", "E": "V/m", "H": "A/m"}
    assert_allclose(volume["y"], np.linspace(-0.45e-6, 0.45e-6, 10))
    assert fields["monitors/slice/E"].shape[1:] == (8, 1, 12, 3)
    assert "H" not in fields["monitors/slice"]


@pytest.mark.parametrize("field", ["E", "H"])
def test_probe_equals_snapshot_at_a_cell_centre(fields, field):
    probe, volume = fields["monitors/near"], fields["monitors/volume"]
    stepped = volume["time"][:] > 0
    rows = np.flatnonzero(np.isin(probe["time"], volume["time"][stepped]))
    assert len(rows) == 4
    expected = probe[field][rows]
    peak = np.abs(expected).max()
    assert peak > 0
    assert_allclose(volume[field][:, 2, 6, 8][stepped], expected, rtol=0, atol=1e-5 * peak)


def test_probe_csv_has_every_digit(fields, fields_run):
    header, values = read_csv(fields_run / "near.csv")
    assert header == "time,Ex,Ey,Ez,Hx,Hy,Hz"
    probe = fields["monitors/near"]
    assert_array_equal(values, np.column_stack([probe["time"], probe["E"], probe["H"]]))


def test_final_bodies_can_be_fed_back(bodies, bodies_run):
    header, values = read_csv(bodies_run / "bodies.csv")
    assert header == "mass,x,y,z,vx,vy,vz"
    final = [bodies["bodies"][name] for name in ("mass", "position", "velocity")]
    assert_array_equal(values, np.column_stack(final))

    Path("next.toml").write_text(
        f'solver = "nbody"\nunits = "galactic"\ntime = {{ duration = 0.01, step = 0.01 }}\n'
        f'[[bodies]]\nfile = "{bodies_run / "bodies.csv"}"\n'
    )
    maxton("run", "next.toml")
    with h5py.File("next.out/snapshots/snapshot_000000.hdf5") as start:
        assert_array_equal(start["PartType1/Coordinates"], bodies["bodies/position"])


def test_snapshots_have_gadgets_layout(bodies, bodies_run):
    files = sorted((bodies_run / "snapshots").iterdir())
    assert len(files) == 5
    with h5py.File(files[-1]) as last:
        header, particles = last["Header"].attrs, last["PartType1"]
        assert list(header["NumPart_ThisFile"]) == [0, 50, 0, 0, 0, 0]
        assert header["Time"] == 0.2
        assert header["Time_GYR"] == pytest.approx(2e-4)
        assert header["BoxSize"] > 100 * np.abs(particles["Coordinates"]).max()
        assert last["Units"].attrs["UnitLength_in_cm"] == pytest.approx(3.0857e18, rel=1e-4)
        assert last["Units"].attrs["UnitVelocity_in_cm_per_s"] == pytest.approx(97779, rel=1e-4)
        pairs = {"Masses": "mass", "Velocities": "velocity", "ParticleIDs": "id"}
        for theirs, ours in pairs.items():
            assert_array_equal(particles[theirs], bodies["bodies"][ours])
            assert particles[theirs].attrs["units"] == bodies["bodies"][ours].attrs["units"]


def test_frames_follow_an_oddly_named_folder_when_it_moves(fields, device):
    maxton("run", "fields.toml", "-o", "100%b of 'it'/", "--device", device)
    Path("elsewhere").mkdir()
    moved = shutil.move("100%b of 'it'", "elsewhere/50% $more")
    with h5py.File(f"{moved}/result.h5") as result:
        assert_array_equal(result["monitors/volume/E"], fields["monitors/volume/E"])


def test_a_missing_frame_reads_as_nan(fields_run):
    copy = shutil.copytree(fields_run, Path("copy"))
    (copy / "frames/volume/000001.h5").unlink()
    with h5py.File(copy / "result.h5") as result:
        missing = np.isnan(result["monitors/volume/E"]).all(axis=(1, 2, 3, 4))
    assert list(np.flatnonzero(missing)) == [1]


def test_more_frames_than_a_reader_may_open_files():
    cell = ["monitors.slice.center=[0.3734567,0.15,-0.15]", "monitors.slice.size=[0,0,0]"]
    settings = ["time.steps=1100", "monitors.slice.every=1", "monitors.volume.every=1000", *cell]
    maxton("run", "fields.toml", "--device", "cpu", *(f"--set={setting}" for setting in settings))
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, limits[1]))
    try:
        with h5py.File("fields.out/result.h5") as result:
            frames = result["monitors/slice/E"][:][-1100:, 0, 0, 0]
            probe = result["monitors/near/E"][-1100:]
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert_allclose(frames, probe, rtol=0, atol=1e-5 * np.abs(probe).max())


def test_a_config_of_ten_thousand_objects_is_stored_whole():
    with Path("fields.toml").open("a") as config:
        config.write("[materials.glass]\nindex = 1.1\n")
        for x, y in np.ndindex(100, 100):
            config.write("[[objects]]\nshape = 'sphere'\nmaterial = 'glass'\nradius = 0.004\n")
            config.write(f"center = [{x / 100 - 0.4:.2f}, {y / 101 - 0.49:.3f}, 0.2]\n")
    maxton("run", "fields.toml", "--set", "time.steps=1")
    with h5py.File("fields.out/result.h5") as result:
        assert len(tomllib.loads(result.attrs["config"])["objects"]) == 10_000
    assert "already finished" in maxton("resume", "fields.out").stdout
