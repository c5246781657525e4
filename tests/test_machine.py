"""Control groups are imitated by folders, laid out as the kernel's documentation describes."""

import os
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

import lm
from lm import machine, memory

GB = 10**9
NO_LIMIT = 9223372036854771712


@pytest.fixture
def groups(monkeypatch, tmp_path):
    """A host of 64 GB, 50 GB of them free, and 16 cores. Each mount is a root, a folder and a file system."""
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=64 * GB, available=50 * GB))
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(16)), raising=False)
    monkeypatch.setattr(machine, "_PROCESS", tmp_path)

    def groups(membership, files, mounts=(("/", "fs", "cgroup2 cgroup2 rw"),)):
        lines = [f"36 27 0:32 {root} {tmp_path / folder} rw shared:4 - {kind}" for root, folder, kind in mounts]
        mountinfo = "\n".join(["27 1 8:1 / / rw - ext4 /dev/sda1 rw", "28 27 0:5 / /run rw - tmpfs  rw", *lines])
        for name, content in {"cgroup": membership, "mountinfo": mountinfo, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{content}\n")

    return groups


def sizes():
    return machine.total_memory() / GB, machine.free_memory() / GB, machine.cores()


def test_a_system_without_control_groups(groups):
    assert sizes() == (64, 50, 16)


@pytest.mark.parametrize("limit", ["max", 100 * GB])
def test_groups_that_do_not_bind(groups, limit):
    groups("0::/a", {"fs/a/memory.max": limit, "fs/a/memory.current": GB, "fs/a/cpu.max": "max 100000"})
    assert sizes() == (64, 50, 16)


@pytest.mark.parametrize("limit", ["memory.max", "memory.high"])
def test_version_2_counts_cached_files_as_free_but_not_shared_memory(groups, limit):
    statistics = f"anon {GB}\nfile {3 * GB}\nshmem {GB}\nactive_file {GB}\ninactive_file {GB}"
    files = {limit: 4 * GB, "memory.current": 4 * GB, "memory.stat": statistics, "cpu.max": "150000 100000"}
    groups("0::/", {f"fs/{name}": content for name, content in files.items()})
    assert sizes() == (4, 2, 2)


def test_a_group_above_binds_and_is_shared_with_others(groups):
    files = {"fs/pod/memory.max": 8 * GB, "fs/pod/memory.current": 7 * GB, "fs/pod/cpu.max": "10000 100000"}
    files |= {"fs/pod/app/memory.max": 4 * GB, "fs/pod/app/memory.current": GB, "fs/pod/app/cpu.max": "400000 100000"}
    groups("0::/pod/app", files)
    assert sizes() == (4, 1, 1)


@pytest.mark.parametrize(("root", "folder"), [("/", "docker/1/"), ("/docker/1", ""), ("/elsewhere", "")])
@pytest.mark.parametrize("own_limit", [4 * GB, NO_LIMIT])
def test_version_1_beside_version_2(groups, root, folder, own_limit):
    statistics = f"inactive_file 5\nhierarchical_memory_limit {4 * GB}\ntotal_active_file 0\ntotal_inactive_file {GB}"
    files = {
        f"memory/{folder}memory.limit_in_bytes": own_limit,
        f"memory/{folder}memory.usage_in_bytes": 2 * GB,
        f"memory/{folder}memory.stat": statistics,
        "cpu/cpu.cfs_quota_us": -1,
        "cpu/cpu.cfs_period_us": 100_000,
    }
    files |= {f"cpu/{folder}cpu.cfs_quota_us": 150_000, f"cpu/{folder}cpu.cfs_period_us": 50_000}
    mounts = [(root, "memory", "cgroup cgroup rw,memory"), (root, "cpu", "cgroup cgroup rw,cpu,cpuacct")]
    groups("4:memory:/docker/1\n3:cpu,cpuacct:/docker/1\n0::/", files, [*mounts, ("/", "fs", "cgroup2 cgroup2 rw")])
    assert sizes() == (4, 3, 3)


def test_the_guard_follows_what_the_container_uses(groups, tmp_path):
    groups("0::/", {"fs/memory.max": 2 * GB, "fs/memory.current": 0})
    with memory.reserve(GB, "This"):
        assert memory.available() == pytest.approx(0.6 * GB)
    (tmp_path / "fs/memory.current").write_text(str(3 * GB))
    with pytest.raises(lm.InputError, match=r"0\.0 GB is free"), memory.reserve(GB, "This"):
        pass


def started_after(preparation):
    """The threads, Arrow's threads and the cache's budget in a new process."""
    report = "from lm import parallel; from lm.ui.state import cache; "
    report += "print(parallel._THREADS, pa.cpu_count(), cache._BUDGET)"
    script = f"import pyarrow as pa; {preparation}; {report}"
    return list(map(int, subprocess.check_output([sys.executable, "-c", script]).split()))


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="This system has no affinity")
def test_threads_follow_the_affinity():
    assert started_after("import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])")[:2] == [1, 1]


def test_threads_and_the_cache_follow_the_container(groups, tmp_path):
    groups("0::/", {"fs/memory.max": 800_000_000, "fs/cpu.max": "100000 100000"})
    preparation = (
        "import importlib, lm.machine, lm.parallel; "
        f"lm.machine._PROCESS = lm.machine.Path({str(tmp_path)!r}); importlib.reload(lm.parallel)"
    )
    assert started_after(preparation) == [1, 1, 100_000_000]
