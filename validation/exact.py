"""Exact answers. Phasors go as exp(-iωt), so loss makes Im ε positive."""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Reals = NDArray[np.float64]
Complexes = NDArray[np.complex128]

LIGHT_SPEED = 299_792_458.0


@dataclass(frozen=True)
class Efficiencies:
    """A sphere's cross-sections over πr², at each size parameter."""

    scattering: Reals
    absorption: Reals
    backscattering: Reals


def _log_derivatives(z: Complexes, terms: int) -> Complexes:
    """ψ'/ψ of the Riccati-Bessel functions of order 1 to `terms`; only downwards is stable."""
    rows = [np.zeros_like(z)]
    for order in range(terms + int(np.abs(z).max()) + 20, 1, -1):
        rows.append(order / z - 1 / (rows[-1] + order / z))
    return np.array(rows[::-1][:terms])


def mie(size: Reals, index: Complexes | complex | None) -> Efficiencies:
    """`size` is 2πr/λ. A sphere without an index is a perfect conductor."""
    terms = int(size.max() + 4 * size.max() ** (1 / 3)) + 4
    order = np.arange(1, terms + 1)[:, None]
    steps = _log_derivatives(size.astype(complex), terms) + order / size
    psi = np.sin(size) / np.cumprod(np.vstack([np.ones_like(size), steps]), axis=0)
    outgoing = [np.exp(1j * size), -1j * np.exp(1j * size)]
    for n in range(terms):
        outgoing.append((2 * n + 1) / size * outgoing[-1] - outgoing[-2])
    xi = np.array(outgoing[1:])

    def coefficient(inner: Complexes | float) -> Complexes:
        factor = inner + order / size
        return np.asarray((factor * psi[1:] - psi[:-1]) / (factor * xi[1:] - xi[:-1]))

    if index is None:
        a, b = coefficient(0), psi[1:] / xi[1:]
    else:
        inside = _log_derivatives(np.asarray(index * size, complex), terms)
        a, b = coefficient(inside / index), coefficient(inside * index)
    weight = 2 * order + 1
    scattering = 2 * np.sum(weight * (np.abs(a) ** 2 + np.abs(b) ** 2), axis=0) / size**2
    extinction = 2 * np.sum(weight * (a + b).real, axis=0) / size**2
    backwards = np.abs(np.sum(weight * (-1) ** order * (a - b), axis=0) / size) ** 2
    return Efficiencies(scattering, extinction - scattering, backwards)


def lowest_te_mode(index: float) -> complex:
    """The complex 2πr/λ of a sphere's magnetic dipole resonance, by Newton's method."""

    def mismatch(size: complex) -> complex:
        sin, cos = cmath.sin(index * size), cmath.cos(index * size)
        return index * (1j + size) * sin - 1j * (sin / index - size * cos)

    size, nudge = (3 - 0.1j) / index, 1e-7
    for _ in range(50):
        size -= nudge * mismatch(size) / (mismatch(size + nudge) - mismatch(size))
    return size


@dataclass(frozen=True)
class Layer:
    permittivity: Complexes | float
    # In metres.
    thickness: float


def stack(
    wavelength: Reals,
    layers: Sequence[Layer],
    substrate: float = 1,
    angle: float = 0,
    polarization: str = "s",
) -> tuple[Reals, Reals]:
    """The reflectance and transmittance of layers lit from vacuum, at an angle in degrees."""

    def normal_index(permittivity: Complexes | float) -> Complexes:
        return np.asarray(np.sqrt(permittivity - np.sin(np.radians(angle)) ** 2 + 0j))

    def admittance(permittivity: Complexes | float) -> Complexes:
        index = normal_index(permittivity)
        return index if polarization == "s" else permittivity / index

    # The tangential fields, carried from the substrate to the front.
    e = np.ones_like(wavelength, complex)
    h = e * admittance(substrate)
    for layer in reversed(layers):
        phase = 2 * np.pi * normal_index(layer.permittivity) * layer.thickness / wavelength
        cos, sin, y = np.cos(phase), np.sin(phase), admittance(layer.permittivity)
        e, h = cos * e - 1j * sin * h / y, cos * h - 1j * sin * y * e
    incident, reflected = (e + h / admittance(1)) / 2, (e - h / admittance(1)) / 2
    carried = admittance(substrate).real / admittance(1).real
    return np.abs(reflected / incident) ** 2, carried / np.abs(incident) ** 2


def drude(frequency: Reals, plasma_frequency: float, damping: float) -> Complexes:
    return np.asarray(-(plasma_frequency**2) / (frequency * (frequency + 1j * damping)))


def lorentz(frequency: Reals, strength: float, center: float, damping: float) -> Complexes:
    return np.asarray(strength * center**2 / (center**2 - frequency * (frequency + 1j * damping)))


def debye(frequency: Reals, strength: float, relaxation_time: float) -> Complexes:
    return np.asarray(strength / (1 - 2j * np.pi * frequency * relaxation_time))
