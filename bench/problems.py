"""The standard problems, which Maxton and its peers both solve."""

import math
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

SCENES = Path(__file__).parent / "scenes"


@dataclass(frozen=True)
class Problem:
    scene: str
    steps: int
    precision: str

    @property
    def config_file(self) -> Path:
        return SCENES / f"{self.scene}.toml"

    @property
    def config(self) -> dict[str, Any]:
        return tomllib.loads(self.config_file.read_text())


@dataclass(frozen=True)
class Grid(Problem):
    """An FDTD scene. Its cells are one length unit wide, and `shape` includes the absorbers."""

    shape: tuple[int, ...]

    @property
    def is_open(self) -> bool:
        return self.scene != "walls"

    @property
    def absorber_cells(self) -> int:
        return int(self.config["boundary"].get("pml_cells", 0))

    @property
    def sphere_radius(self) -> float:
        return min(self.shape) / (8 if self.scene == "gold" else 4)

    @property
    def work(self) -> int:
        return math.prod(self.shape) * self.steps


@dataclass(frozen=True)
class Cluster(Problem):
    """An N-body scene."""

    count: int

    @property
    def step(self) -> float:
        return float(self.config["time"]["step"])

    @property
    def work(self) -> int:
        return self.count**2 * self.steps

    def bodies(self) -> NDArray[np.float64]:
        """Rows of mass, position and velocity: a Plummer sphere whose masses span 100 to 1."""
        random = np.random.default_rng(1)
        mass = 100 ** random.random((self.count, 1))
        enclosed_mass = random.uniform(1e-9, 0.999, (self.count, 1))
        radius = (enclosed_mass ** (-2 / 3) - 1) ** -0.5
        direction = random.normal(size=(self.count, 3))
        position = radius * direction / np.linalg.norm(direction, axis=1, keepdims=True)
        velocity = random.normal(size=(self.count, 3)) / np.sqrt(6 * np.hypot(1, radius))
        return np.hstack([mass / mass.sum(), position, velocity])
