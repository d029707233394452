"""The examples of `maxton init` run, and the optical ones agree with theory."""

from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from scenes import EXAMPLES, ROOT, attributes, maxton
from validation import exact

OPTICS = ["gold_particle", "metasurface", "ring_cavity", "thin_films"]


def run_example(name, device, *settings):
    maxton("init", name)
    assert Path(f"{name}.toml").read_text() == (ROOT / f"configs/{name}.toml").read_text()
    options = [word for setting in settings for word in ("--set", setting)]
    maxton("run", f"{name}.toml", "--device", device, "--threads", "2", *options)
    results = Path(f"{name}.out").rglob("result.h5")
    assert {attributes(result.parent)["status"] for result in results} == {"finished"}


def table(path):
    return np.genfromtxt(path, delimiter=",", names=True)


@pytest.mark.parametrize("name", [name for name in EXAMPLES if name not in OPTICS])
def test_it_runs(name, device):
    run_example(name, device)


def test_the_gold_particle_follows_mie_on_a_coarse_grid(device):
    run_example("gold_particle", device, "grid.resolution=12", "time.tolerance=1e-2")
    found = table("gold_particle.out/sigma.csv")
    # Johnson and Christy's gold, across the resonance.
    wavelength = np.array([495.9, 520.9, 548.6, 582.1]) * 1e-9
    gold = np.array([1.04 + 1.833j, 0.62 + 2.081j, 0.43 + 2.455j, 0.29 + 2.863j])
    radius, water = 40e-9, 1.333
    mie = exact.mie(2 * np.pi * radius * water / wavelength, gold / water)
    extinction = np.interp(wavelength, found["wavelength"], found["extinction"])
    assert_allclose(extinction / (np.pi * radius**2), mie.scattering + mie.absorption, rtol=0.06)


def test_the_metasurface_loses_nothing_and_reflects_all_at_its_resonance(device):
    run_example("metasurface", device, "grid.resolution=12")
    found = table("metasurface.out/power.csv")
    assert_allclose(found["reflectance"] + found["transmittance"], 1, atol=5e-3)
    assert found["reflectance"][found["wavelength"] > 1250e-9].max() > 0.99
    assert found["reflectance"][-1] < 0.02


def test_the_ring_has_the_modes_of_its_bessel_functions(device):
    run_example("ring_cavity", device, "grid.resolution=32")
    modes = table("ring_cavity.out/modes.csv")
    modes = modes[modes["q"] > 50]
    # The roots of the determinant that matches Ez and its slope at both radii, for m = 6, 7 and 8.
    assert_allclose(modes["wavelength"], [1.673632e-6, 1.483757e-6, 1.335303e-6], rtol=1e-3)
    assert_allclose(modes["q"], [138.45, 363.66, 1000.5], rtol=0.02)


def test_the_films_pass_light_and_reflect_heat(device):
    run_example("thin_films", device)
    found = table("thin_films.out/power.csv")
    assert found["transmittance"][found["wavelength"] < 600e-9].min() > 0.85
    assert found["reflectance"][-1] > 0.85


def test_the_films_follow_the_transfer_matrix(device):
    silver = "materials.Ag.drude=[{plasma_frequency=2.2e15, damping=1e13}]"
    glasses = ("materials.TiO2.index=2.4", "materials.SiO2.index=1.5")
    run_example("thin_films", device, silver, *glasses)
    found = table("thin_films.out/power.csv")
    oxide = exact.Layer(2.4**2, 30e-9)
    metal = exact.Layer(1 + exact.drude(found["frequency"], 2.2e15, 1e13), 14e-9)
    expected = exact.stack(found["wavelength"], [oxide, metal, oxide], substrate=1.5**2)
    assert_allclose([found["reflectance"], found["transmittance"]], expected, atol=1e-3)
