"""A throw-away one-node Slurm, in a network namespace that has nothing but loopback."""

import contextlib
import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from scenes import command

PROGRAMS = ("ip", "munged", "nsenter", "sbatch", "slurmctld", "slurmd", "unshare")

# A requeued job waits for its old credential to expire.
SETTINGS = """
ClusterName=tests
SlurmctldHost={host}(127.0.0.1)
SlurmUser=root
AuthInfo=socket={home}/munge.socket,cred_expire=5
StateSaveLocation={home}/state
SlurmdSpoolDir={home}/spool
SlurmctldPidFile={home}/slurmctld.pid
SlurmdPidFile={home}/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
GresTypes=gpu
NodeName={host} NodeAddr=127.0.0.1 CPUs=4 RealMemory=8000 Gres=gpu:2
PartitionName=main Nodes=ALL Default=YES State=UP
PartitionName=closed Nodes=ALL State=DOWN
"""


def why_no_slurm():
    if os.geteuid() != 0:
        return "only root can start Slurm"
    missing = [program for program in PROGRAMS if not shutil.which(program)]
    return f"not installed: {', '.join(missing)}" if missing else None


def wait_until(condition, seconds=60):
    limit = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < limit, "waited in vain"
        time.sleep(0.1)


class Cluster:
    def __init__(self, namespace, home):
        self.enter = ["nsenter", f"--net=/proc/{namespace}/ns/net"]
        self.config = home / "slurm.conf"

    def options(self):
        """What subprocess needs to reach this Slurm."""
        return {"env": os.environ | {"SLURM_CONF": str(self.config)}, "text": True}

    def call(self, *words, status=0):
        words = [*self.enter, *map(str, words)]
        done = subprocess.run(words, capture_output=True, timeout=150, **self.options())
        assert status in (None, done.returncode), done.stdout + done.stderr
        return done

    def maxton(self, *words, status=0):
        return self.call(*command(*words), status=status)

    def start(self, words, **streams):
        return subprocess.Popen([*self.enter, *map(str, words)], **streams, **self.options())

    def jobs(self):
        return self.call("squeue", "--noheader", "--array", "--all", "--format=%i").stdout.split()

    def cancel_all(self):
        self.call("scancel", "--me")
        wait_until(lambda: not self.jobs())


@contextlib.contextmanager
def stopping(process):
    try:
        yield process
    finally:
        process.terminate()
        process.communicate()


def write_settings(home):
    host = socket.gethostname().partition(".")[0]
    (home / "slurm.conf").write_text(SETTINGS.format(host=host, home=home))
    # Empty files pass for GPUs.
    (home / "gres.conf").write_text(f"Name=gpu File={home}/gpu[0-1]\n")
    for name in ("gpu0", "gpu1"):
        (home / name).touch()
    for name in ("state", "spool"):
        (home / name).mkdir()
    subprocess.run(["mungekey", "--create", f"--keyfile={home}/munge.key"], check=True)


@contextlib.contextmanager
def running_cluster():
    with contextlib.ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        home.chmod(0o755)
        write_settings(home)

        holder = ["unshare", "--net", "sh", "-c", "echo ready; exec sleep infinity"]
        namespace = stack.enter_context(stopping(subprocess.Popen(holder, stdout=subprocess.PIPE)))
        assert namespace.stdout.readline(), "no network namespace"
        cluster = Cluster(namespace.pid, home)
        cluster.call("ip", "link", "set", "lo", "up")
        # Names resolve only where there is an address other than 127.0.0.1.
        cluster.call("ip", "address", "add", "127.0.0.2/8", "dev", "lo")

        def start_daemon(*words):
            stack.enter_context(stopping(cluster.start(words)))

        files = (f"--{name}-file={home}/munge.{name}" for name in ("key", "pid", "seed"))
        start_daemon("munged", "--foreground", f"--socket={home}/munge.socket", *files)
        wait_until((home / "munge.socket").exists)
        start_daemon("slurmctld", "-D")
        start_daemon("slurmd", "-D")
        wait_until(lambda: "idle" in cluster.call("sinfo", status=None).stdout)
        yield cluster
