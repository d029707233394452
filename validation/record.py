"""What was measured, as a file keeps it and as the table shows it."""

import dataclasses
import json
import math
from dataclasses import dataclass
from pathlib import Path

from validation.case import Case, Curve, Finding
from validation.runner import RunError, Runner

HEADER = "| Case | Name | Measured | Order | Target | Meep |\n|---|---|---|---|---|---|"


@dataclass(frozen=True)
class Record:
    finding: Finding
    order: float | None = None
    device_name: str = ""

    def meets(self, case: Case) -> bool:
        return bool(self.finding.error <= case.target)


def measure(case: Case, runner: Runner, with_order: bool) -> Record:
    try:
        finding = case.measure(runner, 1)
        order = None
        if with_order and case.has_order:
            order = math.log2(case.measure(runner, 2).error / finding.error)
    except RunError as error:
        return Record(Finding(math.nan, remark=" ".join(str(error).split())))
    devices = {result.device_name for result in runner.results.values()}
    return Record(finding, order, " and ".join(sorted(devices)))


def row_of(case: Case, record: Record) -> str:
    def figure(value: float | None) -> str:
        if value is None:
            return ""
        return f"{100 * value:.2g} %" if case.in_percent else f"{value:.2g}"

    measured = figure(record.finding.error)
    if not record.meets(case):
        measured = f"**{measured}, missed**"
    if record.finding.remark:
        measured += f" ({record.finding.remark})"
    order = "" if record.order is None else f"{record.order:.1f}"
    cells = (case.title, f"`{case.name}`", measured, order, figure(case.target), figure(case.meep))
    return f"| {' | '.join(cells)} |"


def save(records: dict[str, Record], path: Path) -> None:
    path.write_text(json.dumps({name: dataclasses.asdict(each) for name, each in records.items()}))


def load(path: Path) -> dict[str, Record]:
    records = {}
    for name, fields in json.loads(path.read_text()).items():
        finding = fields.pop("finding")
        curve = finding.pop("curve")
        records[name] = Record(Finding(**finding, curve=curve and Curve(**curve)), **fields)
    return records
