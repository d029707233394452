"""What is measured, and the target for each figure."""

import math
import os
from collections.abc import Callable
from dataclasses import dataclass, replace

import hardware
from maxton import Launch, Maxton
from peers import Peer, time_openems, time_rebound
from problems import Cluster, Grid

# Cell updates that keep each device busy for a few seconds.
GRID_WORK = {"cuda": 2e11, "cpu": 2e9}
# Too little for two copies of the six fields (48 bytes), and ample for one.
IN_PLACE_BYTES_A_CELL = 46


@dataclass(frozen=True)
class Figure:
    measured: str
    ratio: str = ""


@dataclass(frozen=True)
class Case:
    device: str
    subject: str
    target: str
    measure: Callable[[Maxton], Figure]
    cores: int = 1

    @property
    def name(self) -> str:
        return f"{'gpu' if self.device == 'cuda' else 'cpu'}-{self.subject}"


def sized_grid(device: str, scene: str, shape: tuple[int, ...], precision: str) -> Grid:
    steps = round(GRID_WORK[device] / math.prod(shape))
    return Grid(scene, min(max(steps, 24), 20_000), precision, shape)


def open_cube(device: str, side: int) -> Grid:
    return sized_grid(device, "open", (side,) * 3, "single")


def subject_of(problem: Grid | Cluster) -> str:
    if isinstance(problem, Cluster):
        return f"nbody-{problem.count}-{problem.precision}"
    sides = problem.shape[:1] if len(set(problem.shape)) == 1 else problem.shape
    return f"{problem.scene}-{'x'.join(map(str, sides))}-{problem.precision}"


def in_billions(rate: float) -> str:
    return f"{rate / 1e9:,.0f}" if rate >= 1e11 else f"{rate / 1e9:.3g}"


def unit_of(problem: Grid | Cluster) -> str:
    return "Gcells/s" if isinstance(problem, Grid) else "G interactions/s"


def speed(device: str, problem: Grid | Cluster, target: str = "") -> Case:
    unit = unit_of(problem)

    def compare(rate: float, peer: Peer | None) -> str:
        if peer is None:
            return "peer not installed"
        return f"{rate / peer.rate:.1f}x {peer.name} ({in_billions(peer.rate)} {unit})"

    def measure(maxton: Maxton) -> Figure:
        rate = maxton.time(problem, Launch(device)).rate
        measured = f"{in_billions(rate)} {unit}"
        if isinstance(problem, Grid) and problem.scene == "gold":
            plain = maxton.time(replace(problem, scene="open"), Launch(device)).rate
            return Figure(measured, f"{rate / plain:.2f}x the open scene")
        if device == "cuda":
            return Figure(measured)
        peer = time_openems(problem) if isinstance(problem, Grid) else time_rebound(problem)
        return Figure(measured, compare(rate, peer))

    return Case(device, subject_of(problem), target, measure)


def scaling(problem: Grid | Cluster, launch: Launch, target: str = "") -> Case:
    """Against one rank of one thread. More cores take more steps, to stay as long."""
    cores = launch.ranks * launch.threads if launch.device == "cpu" else 1

    def measure(maxton: Maxton) -> Figure:
        alone = maxton.time(problem, Launch(launch.device)).rate
        rate = maxton.time(replace(problem, steps=problem.steps * math.isqrt(cores)), launch).rate
        return Figure(f"{in_billions(rate)} {unit_of(problem)}", f"{rate / alone:.2f}x one alone")

    spread = f"{launch.ranks}-ranks" if launch.ranks > 1 else f"{launch.threads}-threads"
    return Case(launch.device, f"scaling-{subject_of(problem)}-{spread}", target, measure, cores)


def cpu_scaling_cases() -> list[Case]:
    counts = [count for count in (2, 4, 8, 16) if count <= len(os.sched_getaffinity(0))]
    return [
        scaling(problem, launch)
        for problem in (open_cube("cpu", 512), Cluster("cluster", 2, "double", 2**16))
        for count in counts
        for launch in (Launch("cpu", threads=count), Launch("cpu", ranks=count))
    ]


def gpu_setup(grid: Grid, target: str) -> Case:
    def measure(maxton: Maxton) -> Figure:
        return Figure(f"{maxton.time(grid, Launch('cuda')).setup_seconds:.2f} s")

    return Case("cuda", f"{subject_of(grid)}-setup", target, measure)


def gpu_memory(grid: Grid, target: str) -> Case:
    def measure(maxton: Maxton) -> Figure:
        return Figure(f"{maxton.gpu_bytes_a_cell(grid):.1f} bytes a cell")

    return Case("cuda", f"{subject_of(grid)}-memory", target, measure)


def gpu_memory_in_place(target: str) -> Case:
    def measure(maxton: Maxton) -> Figure:
        side = math.ceil(math.cbrt(hardware.gpu_bytes_free() / IN_PLACE_BYTES_A_CELL))
        grid = replace(open_cube("cuda", side), steps=40)
        return Figure(f"{maxton.gpu_bytes_a_cell(grid):.1f} bytes a cell at {side}³")

    return Case("cuda", "open-in-place-single-memory", target, measure)


def standard_cases() -> list[Case]:
    large = open_cube("cuda", 512)
    gold = replace(large, scene="gold")
    return [
        speed("cuda", large, "75 Gcells/s on an H100, 79 on an H200"),
        gpu_setup(large, "2 s"),
        gpu_memory(large, "60 bytes a cell"),
        speed("cuda", gold, "0.75x the open scene"),
        gpu_setup(gold, "4 s"),
        gpu_memory_in_place("32 bytes a cell"),
        speed("cpu", open_cube("cpu", 128), "5x openEMS"),
        speed("cpu", open_cube("cpu", 256), "5x openEMS"),
        speed("cuda", Cluster("cluster", 10, "single", 2**20), "3,000 G interactions/s"),
        speed("cuda", Cluster("cluster", 5, "double", 2**20), "1,200 G interactions/s"),
        speed("cpu", Cluster("cluster", 20, "double", 2**14), "8x REBOUND"),
        scaling(large, Launch("cuda", ranks=2), "0.85x, on one card"),
        *cpu_scaling_cases(),
    ]


def grid_cases(scene: str, shapes: list[tuple[int, ...]], precision: str) -> list[Case]:
    return [
        speed(device, sized_grid(device, scene, shape, precision))
        for device in ("cuda", "cpu")
        for shape in shapes
    ]
