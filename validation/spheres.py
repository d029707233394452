"""Spheres, against the Mie series."""

from functools import partial

import numpy as np

from validation import exact
from validation.case import Case, Finding, curve_of, relative_errors
from validation.runner import Result, Runner

MICRON = 1e-6
METAL_RADIUS = 50e-9
OFF_CENTER = ("objects.0.center=[0.037, 0.021, 0.013]", "grid.size=[4, 4, 4]")


def _spacing(radius: float, cells: float) -> str:
    return f"grid.spacing={radius / cells / MICRON:.9g}"


def _mean_error(result: Result, quantity: str, radius: float, index: exact.Complexes) -> Finding:
    wavelength = result.monitor["wavelength"]
    answer = getattr(exact.mie(2 * np.pi * radius / wavelength, index), quantity)
    found = result.monitor[quantity] / (np.pi * radius**2)
    errors = relative_errors(found, answer)
    curve = curve_of(f"{quantity} / πr²", wavelength, found, answer)
    return Finding(errors.mean(), curve, f"at most {100 * errors.max():.2g} %")


def glass(cells: int, settings: tuple[str, ...], runner: Runner, coarseness: int) -> Finding:
    result = runner.run("glass_sphere", _spacing(MICRON, cells / coarseness), *settings)
    return _mean_error(result, "scattering", MICRON, np.array(2 + 0j))


def metal(quantity: str, runner: Runner, coarseness: int) -> Finding:
    result = runner.run("drude_sphere", _spacing(METAL_RADIUS, 20 / coarseness))
    permittivity = 1 + exact.drude(result.monitor["frequency"], 2000e12, 100e12)
    return _mean_error(result, quantity, METAL_RADIUS, np.sqrt(permittivity))


def resonance(quantity: str, runner: Runner, coarseness: int) -> Finding:
    modes = runner.run("resonant_sphere", _spacing(MICRON, 20 / coarseness)).monitor
    size = exact.lowest_te_mode(3.5)
    answer = {
        "frequency": exact.LIGHT_SPEED * size.real / (2 * np.pi * MICRON),
        "q": -size.real / (2 * size.imag),
    }
    if len(modes["frequency"]) == 0:
        return Finding(np.inf, remark="no mode found")
    nearest = np.abs(modes["frequency"] - answer["frequency"]).argmin()
    return Finding(abs(modes[quantity][nearest] / answer[quantity] - 1))


def radar(runner: Runner, coarseness: int) -> Finding:
    far = runner.run("pec_sphere", _spacing(MICRON, 20 / coarseness)).monitor
    answer = exact.mie(2 * np.pi * MICRON / far["wavelength"], None).backscattering
    found = far["radar_cross_section"][:, far["theta"].argmax(), 0] / (np.pi * MICRON**2)
    errors = relative_errors(found, answer)
    curve = curve_of("radar cross-section / πr²", far["wavelength"], found, answer)
    return Finding(errors.max(), curve, f"mean {100 * errors.mean():.2g} %")


def graded(runner: Runner, _coarseness: int) -> Finding:
    """The default grid's error, over that of a uniform grid with five times its cells."""
    radius, region, absorbers = 0.06 * MICRON, 1.5, 20
    default = runner.run("small_sphere")
    across = np.ceil((5 * default.cells) ** (1 / 3)) - absorbers
    uniform = runner.run("small_sphere", f"grid.spacing={region / across:.9g}")
    ours, theirs = (
        _mean_error(result, "scattering", radius, np.array(3.5 + 0j)).error
        for result in (default, uniform)
    )
    remark = (
        f"{100 * ours:.2g} % with {default.cells:,} cells, "
        f"{100 * theirs:.2g} % with {uniform.cells:,}"
    )
    return Finding(ours / theirs, remark=remark)


def _glass_cases(cells: int, target: float, meep: float) -> list[Case]:
    title = f"Sphere of index 2, {cells} cells a radius"
    return [
        Case(
            f"glass-{cells}",
            f"{title}: mean scattering error",
            partial(glass, cells, ()),
            target,
            meep=meep,
        ),
        Case(
            f"glass-{cells}-off-center",
            "The same, off centre",
            partial(glass, cells, OFF_CENTER),
            target,
        ),
    ]


CASES = [
    *_glass_cases(10, target=0.0015, meep=0.0029),
    *_glass_cases(20, target=0.0005, meep=0.0010),
    Case(
        "drude-scattering",
        "Drude sphere, 20 cells a radius: mean scattering error",
        partial(metal, "scattering"),
        0.04,
        meep=0.08,
    ),
    Case(
        "drude-absorption",
        "The same: mean absorption error",
        partial(metal, "absorption"),
        0.11,
        meep=0.22,
    ),
    Case(
        "resonance-frequency",
        "Sphere of index 3.5, 20 cells a radius: lowest TE mode's frequency",
        partial(resonance, "frequency"),
        0.001,
    ),
    Case("resonance-q", "The same mode's Q", partial(resonance, "q"), 0.01),
    Case("radar", "PEC sphere, 20 cells a radius: largest backscattering error", radar, 0.02),
    Case(
        "graded",
        "Small sphere: default grid's error over a uniform one's with 5 times the cells",
        graded,
        1,
        in_percent=False,
        has_order=False,
    ),
]
