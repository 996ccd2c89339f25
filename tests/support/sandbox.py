"""Linux's tools for running a program with fewer rights, or cut off from the network."""

import os
import shutil
import subprocess

import pytest

IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


def need(*command):
    """Skip the test unless this command works here. In CI it must."""
    works = shutil.which(command[0]) and not subprocess.run(command, capture_output=True).returncode
    if not works:
        assert not os.environ.get("WSDBENCH_REQUIRE_DATA"), f"{' '.join(command)} does not work"
        pytest.skip(f"needs {command[0]}")


def without_network():
    """What to put before a command to leave it only loopback, and end its children with it."""
    unshare = ["unshare", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]
    unshare += [] if IS_ROOT else ["--map-root-user"]
    prefix = [*unshare, "sh", "-ec", 'ip link set lo up; "$@"', "sh"]
    need(*prefix, "true")
    return prefix


def bound_by_permissions():
    """What to put before a command so that it cannot write where the modes forbid it."""
    if not IS_ROOT:
        return []
    prefix = ["setpriv", "--bounding-set=-dac_override,-fowner", "--inh-caps=-all"]
    need(*prefix, "true")
    return prefix
