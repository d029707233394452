"""What a row of the table is made of."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from validation.exact import Reals
from validation.runner import Runner


@dataclass(frozen=True)
class Curve:
    """A spectrum beside the exact one."""

    quantity: str
    # In metres.
    wavelength: list[float]
    found: list[float]
    exact: list[float]


@dataclass(frozen=True)
class Finding:
    error: float
    curve: Curve | None = None
    # Shown after the error.
    remark: str = ""


@dataclass(frozen=True)
class Case:
    name: str
    title: str
    # Takes the size of the cells, as a multiple of the one that the title states.
    measure: Callable[[Runner, int], Finding]
    # The largest error that passes.
    target: float
    in_percent: bool = True
    # Whether to repeat it on cells of twice the size, for the order of convergence.
    has_order: bool = True
    # The error of Meep 1.34 on the same grid.
    meep: float | None = None


def curve_of(quantity: str, wavelength: Reals, found: Reals, exact: Reals) -> Curve:
    return Curve(quantity, wavelength.tolist(), found.tolist(), exact.tolist())


def relative_errors(found: Reals, exact: Reals) -> Reals:
    return np.abs(found / exact - 1)
