"""What this machine is, and how much of its GPU's memory is taken."""

import os
import platform
import re
import subprocess
from functools import cache
from pathlib import Path


def cpu_name() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return model[1] if model else platform.machine()


def ask_gpu(field: str) -> str:
    card = os.environ.get("CUDA_VISIBLE_DEVICES", "0").split(",")[0]
    query = ["nvidia-smi", f"--id={card}", f"--query-gpu={field}", "--format=csv,noheader,nounits"]
    return subprocess.run(query, capture_output=True, text=True, check=True).stdout.strip()


@cache
def gpu_name() -> str | None:
    try:
        return ask_gpu("name")
    except (FileNotFoundError, subprocess.CalledProcessError):
        return None


def gpu_bytes_used() -> int:
    return int(ask_gpu("memory.used")) << 20


def gpu_bytes_free() -> int:
    return int(ask_gpu("memory.free")) << 20
