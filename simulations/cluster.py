"""A joblib backend on a Dask cluster."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from distributed import Client, Future, KilledWorker, Security
from distributed.comm import connect, get_address_host_port
from joblib import ParallelBackendBase, parallel_config

from constants.errors import BadInput

PATIENCE = 5  # seconds, for the scheduler to answer and then for a first worker


class Cluster(ParallelBackendBase):
    """joblib's own Dask backend never returns when Dask fails a task, and leaves a lone worker unused."""

    supports_retrieve_callback = True

    def __init__(self, client: Client) -> None:
        super().__init__()
        self._client = client
        self._threads = sum(client.nthreads().values())

    def effective_n_jobs(self, n_jobs: int | None) -> int:
        return max(2, self._threads)  # with 1, joblib would do the work in this process

    def submit(self, func: Callable[[], Any], callback: Callable[[Future], None]) -> Future:
        future = self._client.submit(func, pure=False)
        future.add_done_callback(callback)
        return future

    def retrieve_result_callback(self, future: Future) -> Any:
        return future.result()


async def _greet(address: str) -> None:
    async with asyncio.timeout(PATIENCE):
        await (await connect(address, **Security().get_connection_args("client"))).close()


def _connect(address: str) -> Client:
    """A Client waits for ever on a port that accepts and stays silent, so the address is tried first."""
    try:
        host, port = get_address_host_port(address)
        if not host or not 0 < port < 1 << 16:
            raise ValueError("no such host or port")
    except ValueError as error:
        raise BadInput(f"--scheduler takes an address such as tcp://HOST:8786, not {address!r}") from error
    try:
        with ThreadPoolExecutor(1) as thread:  # a notebook's own thread already runs an event loop
            thread.submit(asyncio.run, _greet(address)).result()
        return Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, TypeError) as error:  # Dask raises TypeError for tls:// without certificates
        cause = str(error) or f"waited {PATIENCE} s"
        raise BadInput(f"no Dask scheduler answers at {address}: {cause}") from error


@contextmanager
def cluster_backend(address: str) -> Iterator[None]:
    with _connect(address.strip()) as client:
        try:
            client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError as error:
            raise BadInput(f"the Dask scheduler at {address} has no workers") from error
        try:
            with parallel_config(Cluster(client)):
                yield
        except (KilledWorker, CancelledError) as error:
            raise BadInput(f"the Dask cluster at {address} could not finish the work: {error}") from error
