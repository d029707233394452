"""Measures Maxton's errors against exact answers, and exits with 1 if any misses its target.

Once every case has been measured or loaded, it rewrites the table and the plots of
docs/validation.md.
"""

import argparse
import shutil
import sys
from fnmatch import fnmatchcase
from pathlib import Path

from validation import dipoles, layers, page, record, spheres
from validation.runner import Runner

CASES = [*spheres.CASES, *layers.CASES, *dipoles.CASES]


def parse_options() -> argparse.Namespace:
    names = [case.name for case in CASES]
    parser = argparse.ArgumentParser(
        "scripts/validate", description=__doc__, epilog=f"Cases: {', '.join(names)}"
    )
    add = parser.add_argument
    add("cases", nargs="*", metavar="CASE", help="a name, or a pattern such as 'film-*'")
    add("--maxton", type=Path, default=page.PAGE.parents[1] / "build/maxton", metavar="PROGRAM")
    add("--device", choices=["auto", "cpu", "cuda"], default="auto")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="passed to every run")
    add("--no-order", action="store_true", help="leave out the runs on coarser cells")
    add("--save", type=Path, metavar="FILE", help="keep the figures, as JSON")
    add("--load", type=Path, action="append", default=[], metavar="FILE", help="take saved figures")
    options = parser.parse_args()
    patterns = options.cases or ([] if options.load else ["*"])
    for pattern in patterns:
        if not any(fnmatchcase(name, pattern) for name in names):
            parser.error(f"no case matches '{pattern}'; --help lists them")
    for file in options.load:
        if not file.is_file():
            parser.error(f"{file} does not exist")
    if patterns and shutil.which(options.maxton) is None:
        parser.error(f"{options.maxton} is not a program; build it, or name one with --maxton")
    options.cases = [name for name in names if any(fnmatchcase(name, each) for each in patterns)]
    return options


def main() -> int:
    options = parse_options()
    runner = Runner(options.maxton, options.device, options.set)
    records = {name: each for file in options.load for name, each in record.load(file).items()}
    print(record.HEADER)
    for case in CASES:
        if case.name in options.cases:
            records[case.name] = record.measure(case, runner, not options.no_order)
        if case.name in records:
            print(record.row_of(case, records[case.name]), flush=True)
        if options.save:
            record.save(records, options.save)
    shown = [case for case in CASES if case.name in records]
    if shown == CASES and not options.set:
        page.rewrite(CASES, records)
    return 0 if all(records[case.name].meets(case) for case in shown) else 1


sys.exit(main())
