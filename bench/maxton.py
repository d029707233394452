"""Runs a problem through `maxton run`, as a user would."""

import json
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import h5py
import numpy as np

import hardware
from problems import Cluster, Grid


@dataclass(frozen=True)
class Result:
    # Cell updates, or interactions, a second.
    rate: float
    setup_seconds: float
    items: int


@dataclass(frozen=True)
class Launch:
    device: str
    ranks: int = 1
    # On the CPU, for each rank.
    threads: int = 1

    def command(self, program: Path) -> list[str]:
        launcher = ["mpirun", "--oversubscribe", "--bind-to", "none", "-n", str(self.ranks)]
        threads = ["--threads", str(self.threads)] if self.device == "cpu" else []
        run = [str(program), "run", "--device", self.device, *threads]
        return launcher + run if self.ranks > 1 else run


@dataclass
class Maxton:
    program: Path
    results: dict[tuple[Grid | Cluster, Launch], Result] = field(default_factory=dict)

    def time(self, problem: Grid | Cluster, launch: Launch) -> Result:
        """Cases that read different figures of one problem share a run."""
        if (problem, launch) not in self.results:
            self.results[problem, launch] = self._run(problem, launch, subprocess.Popen.wait)
        return self.results[problem, launch]

    def gpu_bytes_a_cell(self, grid: Grid) -> float:
        """The card's peak use over its use before. Watching disturbs a run, so it is not timed."""
        samples = [hardware.gpu_bytes_used()]

        def watch(process: subprocess.Popen[bytes]) -> None:
            while process.poll() is None:
                samples.append(hardware.gpu_bytes_used())
                time.sleep(0.1)

        cells = self._run(grid, Launch("cuda"), watch).items
        return (max(samples) - samples[0]) / cells

    def _run(
        self,
        problem: Grid | Cluster,
        launch: Launch,
        attend: Callable[[subprocess.Popen[bytes]], object],
    ) -> Result:
        with tempfile.TemporaryDirectory(prefix="maxton-bench-") as name:
            folder = Path(name)
            config = shutil.copy(problem.config_file, folder)
            if isinstance(problem, Cluster):
                write_bodies(problem, folder)
            command = [
                *launch.command(self.program),
                str(config),
                "-o",
                str(folder / "out"),
                "--quiet",
            ]
            for key, value in settings(problem).items():
                command += ["--set", f"{key}={json.dumps(value)}"]
            with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
                attend(process)
            if process.returncode != 0:
                raise subprocess.CalledProcessError(process.returncode, "maxton run")
            return read_result(folder / "out" / "result.h5")


def settings(problem: Grid | Cluster) -> dict[str, object]:
    values: dict[str, object] = {"precision": problem.precision}
    if isinstance(problem, Cluster):
        return values | {"time.duration": problem.steps * problem.step}
    values["time.steps"] = problem.steps
    values["grid.size"] = [cells - 2 * problem.absorber_cells for cells in problem.shape]
    if problem.is_open:
        values["objects.sphere.radius"] = problem.sphere_radius
    return values


def write_bodies(cluster: Cluster, folder: Path) -> None:
    table = folder / cluster.config["bodies"][0]["file"]
    np.savetxt(table, cluster.bodies(), "%.9g", ",", header="mass,x,y,z,vx,vy,vz", comments="")


def read_result(file: Path) -> Result:
    with h5py.File(file, "r") as result:
        facts = dict(result.attrs)
    items = int(facts["cells"] if "cells" in facts else facts["bodies"])
    work_a_step = items if "cells" in facts else items**2
    rate = work_a_step * int(facts["steps"]) / float(facts["stepping_seconds"])
    return Result(rate, float(facts["setup_seconds"]), items)
