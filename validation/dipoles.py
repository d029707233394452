"""Scenes that a dipole drives."""

from functools import partial

import numpy as np

from validation.case import Case, Finding
from validation.runner import Runner

METALS = ("Au", "Ag", "Al", "Cu")
# Of the peak. Below it, single precision holds only rounding.
NOISE = 1e-6


def directivity(runner: Runner, coarseness: int) -> Finding:
    far = runner.run("dipole", f"grid.spacing={0.04 * coarseness}").monitor
    return Finding(np.abs(far["directivity"].max(axis=(1, 2)) / 1.5 - 1).max())


def growth(metal: str, runner: Runner, _coarseness: int) -> Finding:
    """The probe's largest H in the last tenth of the run, over that in the fifth."""
    probe = runner.run("metal_in_absorber", f"objects.0.material={metal}").monitor
    tenths = np.array([part.max() for part in np.array_split(np.abs(probe["H"]), 10)])
    middle, last = tenths[[4, 9]] / tenths[0]
    return Finding(last / max(middle, NOISE), remark=f"ends at {last:.0e} of the peak")


CASES = [
    Case("directivity", "Short dipole, 20 cells a wavelength: directivity", directivity, 0.005),
    *(
        Case(
            f"absorber-{metal}",
            f"{metal} through the absorber: growth from step 100,000 to 200,000",
            partial(growth, metal),
            1,
            in_percent=False,
            has_order=False,
        )
        for metal in METALS
    ),
]
