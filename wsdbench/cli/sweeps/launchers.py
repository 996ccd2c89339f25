"""What Hydra's launchers need in order to be safe by default."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec

from wsdbench.errors import require


def launcher_of(overrides: Sequence[str]) -> str:
    chosen = [o.partition("=")[2] for o in overrides if o.startswith("hydra/launcher=")]
    return chosen[-1] if chosen else ""


@contextmanager
def launcher_settings(overrides: Sequence[str]) -> Iterator[list[str]]:
    """Overrides to put before the user's own, which win."""
    chosen = launcher_of(overrides)
    extra = chosen.partition("_")[0]
    if extra in ("ray", "submitit"):
        require(
            find_spec(f"hydra_plugins.hydra_{extra}_launcher"),
            f"hydra/launcher={chosen} needs the `{extra}` extra. In the checkout, run: "
            f"pip install '.[{extra}]'",
        )
    joins_cluster = os.environ.get("RAY_ADDRESS") or any("init.address=" in o for o in overrides)
    if chosen == "ray" and not joins_cluster:
        with _private_ray() as settings:
            yield [f"++hydra.launcher.ray.init.{setting}" for setting in settings]
    elif chosen == "ray":
        # The launcher sets a size that a running cluster refuses. And Hydra makes each job's
        # folder, which a node may not be allowed to: the root is one that exists everywhere.
        yield ["++hydra.launcher.ray.init.object_store_memory=null", "hydra.sweep.subdir=/"]
    else:
        yield []


@contextmanager
def _private_ray() -> Iterator[list[str]]:
    """Left alone, Ray listens on every interface, serves a dashboard, and reports its usage."""
    from ray._private import services

    # The second, despite its name, is Ray's switch for staying on loopback.
    os.environ.update(RAY_USAGE_STATS_ENABLED="0", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0")
    # With the dashboard and the reports off, the dashboard's process would still start, and ask
    # the cloud providers' metadata addresses where it is. No setting stops that.
    usual, services.start_api_server = services.start_api_server, lambda *_, **__: ("", None)
    try:
        yield ["address=local", "include_dashboard=false", "_node_ip_address=127.0.0.1"]
    finally:
        services.start_api_server = usual
