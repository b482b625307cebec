"""joblib's backend on a Dask cluster."""

from collections.abc import Iterator
from contextlib import contextmanager

from distributed import Client
from joblib import parallel_config

from constants.errors import BadInput

PATIENCE = 5  # seconds, for the scheduler to answer and then for a first worker


@contextmanager
def cluster_backend(address: str) -> Iterator[None]:
    if not address.strip():
        raise BadInput("--scheduler needs an address, such as tcp://HOST:8786")
    try:
        client = Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadInput(f"no Dask scheduler answers at {address}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError as error:
            raise BadInput(f"the Dask scheduler at {address} has no workers") from error
        with parallel_config("dask", client=client, n_jobs=-1):
            yield
