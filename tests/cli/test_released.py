"""Folders that Maxton 0.1.0 wrote, which released/pack has packed."""

import shutil
import tarfile
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from scenes import ROOT, attributes, datasets_in, files_in, maxton

RELEASED = ROOT / "tests/cli/released"
NAMES = ["fields", "bodies", "sweep"]
BRIEFLY = ("--wall-time", "1ms")


@pytest.fixture(autouse=True)
def _unpacked(_workspace):
    shutil.copytree(RELEASED, ".", dirs_exist_ok=True)
    with tarfile.open("0.1.0.tar.xz") as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall()


def assert_ends_as_released(name):
    ours, theirs = Path(f"{name}.stopped"), Path(f"{name}.finished")
    results = [result.relative_to(theirs) for result in theirs.rglob("result.h5")]
    assert results
    for result in results:
        record, released = attributes((ours / result).parent), attributes((theirs / result).parent)
        for key in ("status", "stop_reason", "steps", "format_version"):
            assert record[key] == released[key]
        found = datasets_in(ours / result)
        for key, values in datasets_in(theirs / result).items():
            assert_allclose(found[key], values, atol=2e-5 * np.abs(values).max(), err_msg=key)


@pytest.mark.parametrize("name", NAMES)
def test_status_reads_them(name):
    assert "finished" in maxton("status", f"{name}.finished").stdout
    assert "stopped" in maxton("status", f"{name}.stopped").stdout


@pytest.mark.parametrize("name", NAMES)
def test_a_finished_run_is_skipped(name):
    def results():
        return {key: data for key, data in files_in(folder).items() if ".maxton" not in key}

    folder = f"{name}.finished"
    before = results()
    assert "already finished" in maxton("run", f"{name}.toml", "-o", folder).stdout
    assert "already finished" in maxton("resume", folder).stdout
    assert results() == before


@pytest.mark.parametrize("name", NAMES)
def test_resume_ends_with_the_released_result(name, device):
    assert "from its checkpoint" in maxton("resume", f"{name}.stopped", "--device", device).stdout
    assert_ends_as_released(name)


@pytest.mark.parametrize("name", NAMES)
def test_run_continues_over_several_sittings(name):
    run = ("run", f"{name}.toml", "-o", f"{name}.stopped")
    maxton(*run, *BRIEFLY, status=75)
    maxton("resume", f"{name}.stopped", *BRIEFLY, status=75)
    assert "from its checkpoint" in maxton(*run).stdout
    assert_ends_as_released(name)
    assert "already finished" in maxton(*run).stdout


def test_it_resumes_on_several_ranks():
    maxton("resume", "fields.stopped", "--device", "cpu", ranks=2)
    assert_ends_as_released("fields")


def test_the_tasks_of_a_job_array_keep_the_sweep_whole():
    for point in ("001", "002"):
        maxton("run", f"sweep.stopped/.maxton/{point}.toml", "-o", f"sweep.stopped/{point}")
    assert maxton("run", "sweep.toml", "-o", "sweep.stopped").stdout.count("already finished") == 3
    assert_ends_as_released("sweep")


@pytest.mark.parametrize("change", ["grid.averaging=full", "grid.resolution=30", "time.steps=9"])
def test_another_config_is_refused(change):
    before = files_in("fields.stopped")
    refusal = maxton("run", "fields.toml", "-o", "fields.stopped", "--set", change, status=2)
    assert "different config" in refusal.stderr
    assert files_in("fields.stopped") == before


def test_two_keys_repeat_a_released_run():
    old_ways = ("--set", "grid.layout=uniform", "--set", "grid.averaging=diagonal")
    maxton("run", "fields.toml", "-o", "fields.stopped", "--overwrite", *old_ways)
    assert_ends_as_released("fields")


def test_overwrite_takes_the_present_defaults():
    maxton("run", "fields.toml", "-o", "fields.stopped", "--overwrite", *BRIEFLY, status=75)
    assert 'averaging = "full"' in attributes("fields.stopped")["config"]
