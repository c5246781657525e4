"""The memory and the cores that this process may use: the machine's, or less in a container or under an affinity."""

import math
import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import psutil

_PROCESS = Path("/proc/self")


def _text(path: Path) -> str:
    try:
        return os.fsdecode(path.read_bytes())
    except OSError:
        return ""


def _numbers(*paths: Path) -> list[int]:
    """The numbers in the files that exist. "max" and -1, which stand for no limit, are left out."""
    return [int(word) for path in paths for word in _text(path).split() if word.isdigit()]


@cache
def _groups(process: Path, controller: str) -> list[Path]:
    """The folders of the process's control group and of those above it, whose limits bind it too."""
    lines = (line.split(":", 2) for line in _text(process / "cgroup").splitlines())
    places = {name: place for _, names, place in lines for name in names.split(",")}
    is_old = controller in places
    place = Path(places.get(controller if is_old else "", "/"))
    groups = []
    for line in _text(process / "mountinfo").splitlines():
        _, _, _, root, mount, *_, kind, _, options = line.split(" ")
        if (kind == "cgroup" and controller in options.split(",")) if is_old else kind == "cgroup2":
            # A container may have only its own group mounted, and yet be told the host's name for it.
            inside = place.relative_to(root) if place.is_relative_to(root) else Path()
            groups += [mount / group for group in (inside, *inside.parents)]
    return groups


def _statistics(group: Path) -> dict[str, int]:
    return {name: int(size) for name, size in map(str.split, _text(group / "memory.stat").splitlines())}


@cache
def _memory_limits(process: Path) -> dict[Path, int]:
    """The groups that allow less than the machine has. Version 1 also tells of limits that are out of sight."""
    limits, most = {}, psutil.virtual_memory().total
    for group in _groups(process, "memory"):
        own = _numbers(group / "memory.max", group / "memory.high", group / "memory.limit_in_bytes")
        if (limit := min([*own, _statistics(group).get("hierarchical_memory_limit", most)])) < most:
            limits[group] = limit
    return limits


def _used(group: Path) -> int:
    """Without what the kernel can take back. Only in version 1 does it take "total_" to include the groups below."""
    sizes = _statistics(group)
    names = ("active_file", "inactive_file", "slab_reclaimable")
    reclaimable = sum(sizes.get(f"total_{name}", sizes.get(name, 0)) for name in names)
    return max(0, sum(_numbers(group / "memory.current", group / "memory.usage_in_bytes")) - reclaimable)


def total_memory() -> int:
    return min([psutil.virtual_memory().total, *_memory_limits(_PROCESS).values()])


def free_memory() -> int:
    """Bytes that can still be taken. Cached files give way, so they count as free."""
    room = (limit - _used(group) for group, limit in _memory_limits(_PROCESS).items())
    return max(0, min([psutil.virtual_memory().available, *room]))


def _quotas() -> Iterator[int]:
    for group in _groups(_PROCESS, "cpu"):
        match _numbers(group / "cpu.max", group / "cpu.cfs_quota_us", group / "cpu.cfs_period_us"):
            case [quota, period]:
                yield math.ceil(quota / period)


def cores() -> int:
    """How many threads can work at once. A part of a core counts as one."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([allowed, *_quotas()])
