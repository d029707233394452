import contextlib
import subprocess
from pathlib import Path

import pytest

from scenes import BODIES, ENDLESS, FIELDS, command, maxton, running, wait_for


@pytest.fixture(scope="session", autouse=True)
def _one_thread():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OMP_NUM_THREADS", "1")
        yield


def write_configs(folder):
    (folder / "fields.toml").write_text(FIELDS)
    (folder / "bodies.toml").write_text(BODIES)


@pytest.fixture(autouse=True)
def _workspace(tmp_path, monkeypatch):
    """Each test starts in a folder of its own, with fields.toml and bodies.toml."""
    write_configs(tmp_path)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def configs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("configs")
    write_configs(folder)
    return folder


@pytest.fixture(scope="session")
def has_gpu(configs):
    check = command("check", configs / "bodies.toml", "--device", "cuda")
    return "no usable GPU" not in subprocess.run(check, capture_output=True, text=True).stderr


@pytest.fixture(scope="session", params=["cpu", "cuda"])
def device(request, has_gpu):
    if request.param == "cuda" and not has_gpu:
        pytest.skip("no GPU")
    return request.param


def finished_run(config, device):
    folder = config.with_suffix(f".{device}")
    maxton("run", config, "-o", folder, "--device", device)
    return folder


@pytest.fixture(scope="session")
def fields_run(configs, device):
    return finished_run(configs / "fields.toml", device)


@pytest.fixture(scope="session")
def bodies_run(configs, device):
    return finished_run(configs / "bodies.toml", device)


@pytest.fixture
def start_endless_run():
    """Starts a run into fields.out, and returns its process once it has written a frame."""
    with contextlib.ExitStack() as stack:

        def start(**options):
            words = ("run", "fields.toml", "--device", "cpu", *ENDLESS)
            process = stack.enter_context(running(*words, **options))
            wait_for(Path("fields.out/volume.pvd"), process)
            return process

        yield start
