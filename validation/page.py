"""Rewrites the table and the plots of docs/validation.md."""

import importlib.util
import sys
from pathlib import Path

from validation.case import Case
from validation.record import HEADER, Record, row_of

PAGE = Path(__file__).resolve().parents[1] / "docs/validation.md"
BEGIN = "<!-- scripts/validate writes from here -->\n"
END = "<!-- to here -->\n"

# The cases whose spectra each plot shows, with their titles.
PLOTS = {
    "spheres": {
        "glass-10": "Index 2, 10 cells a radius",
        "drude-absorption": "Drude, 20 cells a radius",
        "radar": "PEC, 20 cells a radius",
    },
    "layers": {
        "bragg": "Bragg mirror",
        "film-lorentz": "Lorentz film",
        "fresnel-p": "Glass at 45°, p",
    },
}


def rewrite(cases: list[Case], records: dict[str, Record]) -> None:
    devices = " and ".join(sorted({each.device_name for each in records.values()} - {""}))
    lines = [f"Measured on {devices}, in single precision.", "", HEADER]
    lines += [row_of(case, records[case.name]) for case in cases]
    lines += [f"\n![Spectra of the {name}](validation/{name}.svg)" for name in PLOTS]
    before, _, rest = PAGE.read_text().partition(BEGIN)
    PAGE.write_text(before + BEGIN + "\n".join(lines) + "\n" + END + rest.partition(END)[2])

    if importlib.util.find_spec("matplotlib") is None:
        print("The plots need matplotlib; use --save here, and --load elsewhere.", file=sys.stderr)
        return
    from validation import plots

    PAGE.with_suffix("").mkdir(exist_ok=True)
    for name, panels in PLOTS.items():
        curves = {title: records[case].finding.curve for case, title in panels.items()}
        plots.draw(curves, PAGE.with_suffix("") / f"{name}.svg")
