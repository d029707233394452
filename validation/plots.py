"""Small plots of measured spectra over the exact ones."""

from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.figure import Figure

from validation.case import Curve

MOST_MARKERS = 35


def draw(curves: dict[str, Curve | None], path: Path) -> None:
    figure = Figure(figsize=(9.6, 2.8), layout="constrained")
    for place, (title, curve) in enumerate(curves.items(), 1):
        if curve is None:
            continue
        axes = figure.add_subplot(1, len(curves), place)
        microns = 1e6 * np.array(curve.wavelength)
        every = -(-len(microns) // MOST_MARKERS)
        axes.plot(microns, curve.exact, color="0.3", linewidth=1, label="exact")
        axes.plot(microns[::every], curve.found[::every], "o", markersize=3, label="Maxton")
        axes.set(title=title, xlabel="wavelength in µm", ylabel=curve.quantity)
        if place == 1:
            axes.legend(frameon=False)
    # The same figures then give the same, small file.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "maxton"}):
        figure.savefig(path, metadata={"Date": None})
