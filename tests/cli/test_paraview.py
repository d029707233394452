"""The VTK files, read back by VTK."""

from pathlib import Path
from xml.etree import ElementTree

import h5py
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from scenes import FINER, assert_same_output, maxton

readers = pytest.importorskip("vtkmodules.vtkIOXML")
to_numpy = pytest.importorskip("vtkmodules.util.numpy_support").vtk_to_numpy

READERS = {
    ".vti": readers.vtkXMLImageDataReader,
    ".pvti": readers.vtkXMLPImageDataReader,
    ".vtr": readers.vtkXMLRectilinearGridReader,
    ".pvtr": readers.vtkXMLPRectilinearGridReader,
    ".vtp": readers.vtkXMLPolyDataReader,
}


def read_collection(path):
    """The times in a .pvd, and the data sets that it lists."""
    times, frames = [], []
    for entry in ElementTree.parse(path).iter("DataSet"):
        reader = READERS[Path(entry.get("file")).suffix]()
        reader.SetFileName(str(path.parent / entry.get("file")))
        reader.Update()
        times.append(float(entry.get("timestep")))
        frames.append(reader.GetOutput())
    return times, frames


def assert_images_equal_hdf5(folder, name):
    times, images = read_collection(folder / f"{name}.pvd")
    with h5py.File(folder / "result.h5") as result:
        monitor = result["monitors"][name]
        assert_array_equal(times, monitor["time"])
        z, y, x = np.meshgrid(*(monitor[axis] for axis in "zyx"), indexing="ij")
        assert images[0].GetDimensions() == x.shape[::-1]
        points = [images[0].GetPoint(index) for index in range(x.size)]
        assert_allclose(points, np.stack([x, y, z], axis=-1).reshape(-1, 3), rtol=0, atol=1e-16)
        for field in {"E", "H"} & set(monitor):
            stored = monitor[field][:]
            shown = np.array([to_numpy(image.GetPointData().GetArray(field)) for image in images])
            assert shown.dtype == stored.dtype
            assert np.abs(stored).max() > 0
            assert_array_equal(shown.reshape(stored.shape), stored)


@pytest.mark.parametrize("name", ["volume", "slice"])
def test_images_equal_hdf5(fields_run, name):
    assert_images_equal_hdf5(fields_run, name)


def test_large_double_images_equal_hdf5():
    maxton("run", "fields.toml", "--set", "precision=double", "--set", "grid.spacing=0.035")
    assert_images_equal_hdf5(Path("fields.out"), "volume")


@pytest.mark.parametrize(("height", "spacing"), [(0.8, 0.024), (0, [0.004, 0.005, 0.1])])
def test_pieces_equal_hdf5(height, spacing):
    settings = (f"--set=monitors.volume.size=[1.2, 1.0, {height}]", f"--set=grid.spacing={spacing}")
    maxton("run", "fields.toml", "--set=time.steps=60", *settings, "--device", "cpu", ranks=3)
    assert Path("fields.out/frames/volume/000001_2.vti").exists()
    assert_images_equal_hdf5(Path("fields.out"), "volume")


GRADED = ("--set=grid.refine=[{center=[0, 0, 0], size=[0.5, 0.4, 0.3], spacing=0.012}]",)
GRADED += ("--set=grid.resolution=30", "--set=time.steps=60", "--device", "cpu")


@pytest.mark.parametrize(("ranks", "file"), [(1, "000001.vtr"), (3, "000001.pvtr")])
def test_graded_frames_equal_hdf5(ranks, file):
    maxton("run", "fields.toml", *GRADED, "--wall-time", "1ms", ranks=ranks, status=75)
    maxton("resume", "fields.out", "--device", "cpu", ranks=ranks)
    assert Path("fields.out/frames/volume", file).exists()
    for name in ("volume", "slice"):
        assert_images_equal_hdf5(Path("fields.out"), name)


def test_mirrored_frames_do_not_depend_on_the_ranks():
    settings = ("grid.symmetry=[y, z]", "sources.feed.position=[0.1, 0, 0]", "grid.size.0=0.6")
    run = ("run", "fields.toml", *FINER, "--device", "cpu", *(f"--set={key}" for key in settings))
    run += ("--set=grid.size.1=2", "--set=grid.size.2=2")
    maxton(*run, "-o", "one")
    maxton(*run, "-o", "four", ranks=4)
    assert_same_output("four", "one", vtk=False)


def test_one_series_spans_changes_in_the_ranks():
    briefly = ("--device", "cpu", "--wall-time", "1ms")
    maxton("run", "fields.toml", *FINER, "--set", "precision=double", *briefly, status=75)
    while not list(Path("fields.out/frames/volume").glob("*.pvti")):
        maxton("resume", "fields.out", *briefly, ranks=2, status=75)
    maxton("resume", "fields.out", "--device", "cpu", ranks=4)
    assert Path("fields.out/frames/volume/000000.vti").exists()
    assert list(Path("fields.out/frames/volume").glob("*_3.vti"))
    assert_images_equal_hdf5(Path("fields.out"), "volume")


def test_bodies_equal_hdf5(bodies_run):
    times, frames = read_collection(bodies_run / "bodies.pvd")
    assert_allclose(times, np.linspace(0, 0.2, 5))
    last = frames[-1]
    assert last.GetNumberOfVerts() == 50
    with h5py.File(bodies_run / "result.h5") as result:
        assert_array_equal(to_numpy(last.GetPoints().GetData()), result["bodies/position"])
        for name in ("mass", "velocity"):
            assert_array_equal(to_numpy(last.GetPointData().GetArray(name)), result["bodies"][name])


def test_a_collection_opens_during_the_run(start_endless_run):
    process = start_endless_run()
    images = []
    while not images:
        assert process.poll() is None
        _, images = read_collection(Path("fields.out/volume.pvd"))
    assert images[-1].GetDimensions() == (12, 10, 8)
