"""The VTK files, read back by VTK."""

from pathlib import Path
from xml.etree import ElementTree

import h5py
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from scenes import maxton

readers = pytest.importorskip("vtkmodules.vtkIOXML")
to_numpy = pytest.importorskip("vtkmodules.util.numpy_support").vtk_to_numpy


def read_collection(path):
    """The times in a .pvd, and the data sets that it lists."""
    times, frames = [], []
    for entry in ElementTree.parse(path).iter("DataSet"):
        reader = readers.vtkXMLGenericDataObjectReader()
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
