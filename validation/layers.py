"""Flat layers, against transfer matrices."""

from collections.abc import Callable
from functools import partial

import numpy as np

from validation import exact
from validation.case import Case, Finding, curve_of
from validation.runner import Result, Runner

NANOMETRE = 1e-9
TARGET = 0.002

# The films' permittivities, as scenes/film.toml states them.
FILMS: dict[str, Callable[[exact.Reals], exact.Complexes]] = {
    "drude": lambda frequency: 2 + exact.drude(frequency, 1200e12, 60e12),
    "lorentz": lambda frequency: 2 + exact.lorentz(frequency, 1.5, 500e12, 80e12),
    "debye": lambda frequency: 2 + exact.debye(frequency, 6, 0.4e-15),
}


def _run(runner: Runner, scene: str, spacing: float, *settings: str) -> Result:
    """The cell is one grid cell wide."""
    keys = ("grid.spacing", "grid.size.0", "grid.size.1")
    return runner.run(scene, *(f"{key}={spacing}" for key in keys), *settings)


def _largest_error(result: Result, answer: tuple[exact.Reals, exact.Reals]) -> Finding:
    found = result.monitor["reflectance"], result.monitor["transmittance"]
    curve = curve_of("reflectance", result.monitor["wavelength"], found[0], answer[0])
    return Finding(np.abs(np.subtract(found, answer)).max(), curve)


def bragg(runner: Runner, coarseness: int) -> Finding:
    result = _run(runner, "bragg", 2.5 * coarseness)
    pair = [exact.Layer(2.5**2, 150 * NANOMETRE), exact.Layer(1.5**2, 250 * NANOMETRE)]
    return _largest_error(result, exact.stack(result.monitor["wavelength"], 5 * pair))


def film(kind: str, runner: Runner, coarseness: int) -> Finding:
    result = _run(runner, "film", 2 * coarseness, f"objects.0.material={kind}")
    layer = exact.Layer(FILMS[kind](result.monitor["frequency"]), 47 * NANOMETRE)
    return _largest_error(result, exact.stack(result.monitor["wavelength"], [layer]))


def fresnel(polarization: str, runner: Runner, coarseness: int) -> Finding:
    result = _run(runner, "fresnel", 10 * coarseness, f"sources.0.polarization={polarization}")
    answer = exact.stack(result.monitor["wavelength"], [], 2**2, 45, polarization)
    return _largest_error(result, answer)


def _case(name: str, title: str, measure: Callable[[Runner, int], Finding]) -> Case:
    return Case(name, f"{title}: largest error in R and T", measure, TARGET, in_percent=False)


CASES = [
    _case("bragg", "Bragg mirror, 2.5 nm cells", bragg),
    *(
        _case(f"film-{kind}", f"{kind.title()} film, 2 nm cells", partial(film, kind))
        for kind in FILMS
    ),
    *(
        _case(f"fresnel-{wave}", f"Glass at 45°, {wave}, 10 nm cells", partial(fresnel, wave))
        for wave in "sp"
    ),
]
