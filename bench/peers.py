"""Times other simulators on one core. Each gives None if it is not installed."""

import re
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from problems import Cluster, Grid

LIGHT_SPEED_IN_MM = 299792458e3


@dataclass(frozen=True)
class Peer:
    name: str
    rate: float


def openems_model(grid: Grid) -> str:
    """openEMS counts mesh lines as cells, and updates a cell's worth of values for each."""
    config = grid.config
    highest, lowest = (LIGHT_SPEED_IN_MM / length for length in config["spectrum"]["wavelength"])
    boundary = f"PML_{grid.absorber_cells}" if grid.is_open else "PEC"
    sides = " ".join(f'{axis}{end}="{boundary}"' for axis in "xyz" for end in ("min", "max"))
    mesh = "".join(
        f"<{axis}Lines>{','.join(str(line - cells // 2) for line in range(cells))}</{axis}Lines>"
        for axis, cells in zip("XYZ", grid.shape, strict=True)
    )
    spheres = "".join(
        f"""<Material Name="sphere"><Property Epsilon="{material["permittivity"]}"/><Primitives>
          <Sphere Priority="0" Radius="{grid.sphere_radius}"><Center X="0" Y="0" Z="0"/></Sphere>
        </Primitives></Material>"""
        for material in config.get("materials", {}).values()
    )
    return f"""<openEMS>
      <FDTD NumberOfTimesteps="{grid.steps}" endCriteria="1e-300" f_max="{highest}">
        <Excitation Type="0" f0="{(highest + lowest) / 2}" fc="{(highest - lowest) / 2}"/>
        <BoundaryCond {sides}/>
      </FDTD>
      <ContinuousStructure CoordSystem="0">
        <RectilinearGrid DeltaUnit="0.001" CoordSystem="0">{mesh}</RectilinearGrid>
        <Properties>{spheres}
          <Excitation Name="dipole" Type="0" Excite="0,0,1"><Primitives>
            <Box Priority="0"><P1 X="0" Y="0" Z="0"/><P2 X="0" Y="0" Z="1"/></Box>
          </Primitives></Excitation>
        </Properties>
      </ContinuousStructure>
    </openEMS>"""


def time_openems(grid: Grid) -> Peer | None:
    """Its default engine, which has single precision only."""
    if not shutil.which("openEMS"):
        return None
    with tempfile.TemporaryDirectory(prefix="maxton-bench-") as folder:
        Path(folder, "model.xml").write_text(openems_model(grid))
        command = ["openEMS", "model.xml", "--numThreads=1"]
        log = subprocess.check_output(command, cwd=folder, text=True, stderr=subprocess.STDOUT)
    version = re.findall(r"-- version v?(\S+)", log)[0]
    steps, cells, seconds = re.findall(r"Time for (\d+) iterations with (\S+) cells : (\S+)", log)[
        0
    ]
    return Peer(f"openEMS {version}", int(steps) * float(cells) / float(seconds))


def time_rebound(cluster: Cluster) -> Peer | None:
    """Its direct sum with leapfrog, which has double precision only."""
    try:
        import rebound
    except ModuleNotFoundError:
        return None
    simulation = rebound.Simulation()
    simulation.gravity = "basic"
    simulation.integrator = "leapfrog"
    simulation.softening = cluster.config["gravity"]["softening"]
    simulation.dt = cluster.step
    for mass, x, y, z, vx, vy, vz in cluster.bodies():
        simulation.add(m=mass, x=x, y=y, z=z, vx=vx, vy=vy, vz=vz)
    start = time.perf_counter()
    simulation.steps(cluster.steps)
    return Peer(f"REBOUND {rebound.__version__}", cluster.work / (time.perf_counter() - start))
