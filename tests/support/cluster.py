import pytest


def local_cluster(workers, threads=1, **settings):
    """A Dask cluster on loopback, without a dashboard."""
    distributed = pytest.importorskip("distributed", reason="needs the dev extra")
    loopback = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": "127.0.0.1:0"}
    quiet = {"scheduler_kwargs": {"dashboard_address": "127.0.0.1:0", "dashboard": False}, "silence_logs": 50}
    return distributed.LocalCluster(
        n_workers=workers, threads_per_worker=threads, **loopback, **quiet, **settings
    )
