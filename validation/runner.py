"""Runs the scenes through the command line, as a user would."""

import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import h5py

from validation.exact import Reals

SCENES = Path(__file__).parent / "scenes"


class RunError(Exception):
    """Maxton refused a scene, or did not finish it."""


@dataclass(frozen=True)
class Result:
    # The datasets of the scene's one monitor.
    monitor: dict[str, Reals]
    cells: int
    device_name: str


@dataclass
class Runner:
    program: Path
    device: str
    # KEY=VALUE, for every run.
    overrides: list[str]
    results: dict[tuple[str, ...], Result] = field(default_factory=dict)

    def run(self, scene: str, *settings: str) -> Result:
        """Cases that read different figures of one run share it."""
        key = (scene, *settings)
        if key not in self.results:
            with tempfile.TemporaryDirectory() as folder:
                self.execute("run", scene, [*settings, *self.overrides], "-o", folder, "--quiet")
                self.results[key] = _read(Path(folder) / "result.h5")
        return self.results[key]

    def execute(self, command: str, scene: str, settings: list[str], *options: str) -> str:
        words = [str(self.program), command, str(SCENES / f"{scene}.toml"), *options]
        words += ["--device", self.device, *(f"--set={setting}" for setting in settings)]
        done = subprocess.run(words, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise RunError(done.stderr.strip() or f"exit status {done.returncode}")
        return done.stdout


def _read(path: Path) -> Result:
    with h5py.File(path) as result:
        (monitor,) = result["monitors"].values()
        datasets = {name: dataset[...] for name, dataset in monitor.items()}
        return Result(datasets, int(result.attrs["cells"]), result.attrs["device_name"])
