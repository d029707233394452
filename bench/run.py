#!/usr/bin/env python3
"""Times Maxton through `maxton run`, and prints a Markdown table.

Needs Python 3.11 with numpy and h5py. Times are by the wall clock, so the machine should be idle.
The one-core cases also time openEMS (apt install openems) and REBOUND (pip install rebound), where
those are installed. The scaling cases need mpirun.
"""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

import hardware
from cases import Case, Figure, grid_cases, standard_cases
from maxton import Maxton

BUILT_PROGRAM = Path(__file__).resolve().parents[1] / "build" / "maxton"
FAILED = Figure("failed")


def program(text: str) -> Path:
    found = shutil.which(text)
    if not found:
        raise argparse.ArgumentTypeError(f"{text} is not a program; scripts/build makes one")
    return Path(found).absolute()


def shape(text: str) -> tuple[int, ...]:
    if not re.fullmatch(r"\d+(x\d+x\d+)?", text):
        raise argparse.ArgumentTypeError(f"{text} is not a size such as 256 or 333x517x129")
    sides = tuple(map(int, text.split("x")))
    if min(sides) < 32:
        raise argparse.ArgumentTypeError(f"{text} has no room for the probe; the least side is 32")
    return sides if len(sides) == 3 else sides * 3


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "filters",
        nargs="*",
        metavar="FILTER",
        help="run only the cases whose name holds one of these, such as gpu or cpu-nbody",
    )
    parser.add_argument(
        "--maxton", type=program, default=str(BUILT_PROGRAM), help="default: build/maxton"
    )
    other = parser.add_argument_group("FDTD grids in place of the standard cases")
    other.add_argument(
        "--size",
        type=shape,
        action="append",
        help="cells, absorbers included: 256 or 333x517x129; may be repeated",
    )
    other.add_argument("--scene", choices=["open", "walls", "gold"], help="default: open")
    other.add_argument("--precision", choices=["single", "double"], help="default: single")
    return parser


def choose_cases(parser: argparse.ArgumentParser, options: argparse.Namespace) -> list[Case]:
    if options.size:
        cases = grid_cases(options.scene or "open", options.size, options.precision or "single")
    elif options.scene or options.precision:
        parser.error("--scene and --precision need a --size")
    else:
        cases = standard_cases()
    chosen = [case for case in cases if any(part in case.name for part in options.filters or [""])]
    if not chosen:
        parser.error(f"no case matches; there are {', '.join(case.name for case in cases)}")
    return chosen


def measure(case: Case, maxton: Maxton) -> Figure:
    if case.device == "cuda" and not hardware.gpu_name():
        return Figure("skipped: no GPU")
    try:
        return case.measure(maxton)
    except subprocess.CalledProcessError as error:
        print(f"{case.name}: {error}", error.output or "", file=sys.stderr)
        return FAILED


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> int:
    parser = make_parser()
    options = parser.parse_args()
    cases = choose_cases(parser, options)
    maxton = Maxton(options.maxton)

    print_row("Case", "Target", "Measured", "Ratio", "Hardware")
    print_row(*["---"] * 5)
    figures = []
    for case in cases:
        figure = measure(case, maxton)
        cores = f"{hardware.cpu_name()}, {case.cores} core{'s' if case.cores > 1 else ''}"
        machine = hardware.gpu_name() if case.device == "cuda" else cores
        print_row(case.name, case.target, figure.measured, figure.ratio, machine or "")
        figures.append(figure)
    return 1 if FAILED in figures else 0


if __name__ == "__main__":
    sys.exit(main())
