"""The exact answers of scripts/validate, against published values."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from validation import exact


def test_mie_gives_bohren_and_huffmans_example():
    found = exact.mie(np.array([2 * np.pi * 0.525 / 0.6328]), 1.55)
    assert_allclose([found.scattering[0], found.backscattering[0]], [3.10543, 2.92534], atol=1e-5)
    assert abs(found.absorption[0]) < 1e-12


def test_mie_gives_wiscombes_absorbing_sphere():
    found = exact.mie(np.array([1.0]), 1.5 + 1j)
    assert_allclose(found.scattering, 0.663454, atol=1e-6)
    assert_allclose(found.scattering + found.absorption, 2.336321, atol=1e-6)


def test_a_perfect_conductor_has_rayleighs_and_the_optical_limit():
    assert_allclose(exact.mie(np.array([0.01]), None).backscattering, 9e-8, rtol=1e-3)
    assert_allclose(exact.mie(np.array([60.0]), None).backscattering, 1, rtol=0.02)


def test_the_te_mode_is_the_peak_of_a_dense_spheres_scattering():
    size = exact.lowest_te_mode(10)
    near = size.real + size.imag * np.array([-1, 0, 1])
    assert_allclose(exact.mie(near, 10).scattering * near**2 / 6, [0.5, 1, 0.5], atol=0.03)


def test_a_quarter_wave_stack_has_its_closed_form():
    pair = [exact.Layer(2.5**2, 0.25 / 2.5), exact.Layer(1.5**2, 0.25 / 1.5)]
    admittance = (2.5 / 1.5) ** 10
    reflectance = ((1 - admittance) / (1 + admittance)) ** 2
    assert_allclose(exact.stack(np.ones(1), 5 * pair), [[reflectance], [1 - reflectance]])


@pytest.mark.parametrize(("polarization", "reflectance"), [("s", 0.36), ("p", 0)])
def test_brewsters_angle(polarization, reflectance):
    found = exact.stack(np.ones(1), [], 4, np.degrees(np.arctan(2)), polarization)
    assert_allclose(found, [[reflectance], [1 - reflectance]], atol=1e-12)
