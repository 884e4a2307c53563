"""Work on an existing Dask cluster, through joblib."""

import platform
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any

import distributed
import joblib
from distributed.comm import get_address_host_port
from joblib._dask import DaskDistributedBackend

from simulator import __version__
from simulator.errors import BadInput, ClusterFault
from simulator.files import code_digest
from simulator.running import pickling
from simulator.running.executor import Pool, Task

PATIENCE = 10  # Seconds, for the scheduler to answer, and then for a first worker.


def version() -> str:
    """Strategies travel as bytecode, so Python's own version counts too."""
    python = ".".join(platform.python_version_tuple()[:2])
    return f"simulate {__version__} (build {code_digest()[:8]}) on Python {python}"


class Cluster:
    def __init__(self, client: Any) -> None:
        self._client = client

    @property
    def threads(self) -> int:
        """At least two, since joblib would do the work of a single one itself."""
        return max(sum(self._client.nthreads().values()), 2)

    @contextmanager
    def pool(self, tasks: Sequence[Task], in_order: bool = True) -> Iterator[Pool]:
        with pickling.with_users_modules():
            packed = pickling.pack(tasks)
        # It is sent once, as a task that copies it: Dask can redo that if its holder dies.
        parcel = self._client.submit(bytes, packed, pure=False)
        backend, call = _Backend(client=self._client), joblib.delayed(_carry_out)
        return_as = "generator" if in_order else "generator_unordered"
        with joblib.Parallel(self.threads, backend, return_as=return_as, batch_size=1) as run:
            yield lambda calls: run(call(version(), parcel, *each) for each in calls)

    @contextmanager
    def order_to_stop(self) -> Iterator[Any]:
        """An event that is set if the block fails, since Dask cannot stop a task that has begun."""
        stop = distributed.Event(client=self._client)
        try:
            yield stop
        except BaseException:
            if self._client.status == "running":
                stop.set()
            raise


class _Backend(DaskDistributedBackend):  # type: ignore[misc]
    """joblib's own waits for ever on a task that Dask has given up."""

    def effective_n_jobs(self, n_jobs: int) -> int:
        return n_jobs

    def submit(self, func: object, callback: Callable[[object], object]) -> Any:
        def pass_on_failure(done: Any) -> None:
            if done.exception():
                callback(done.exception())

        future = super().submit(func, callback)
        future.add_done_callback(pass_on_failure)
        return future

    def retrieve_result_callback(self, out: object) -> object:
        if isinstance(out, distributed.KilledWorker):
            raise ClusterFault(
                "One piece of work killed every worker that tried it. See their logs."
            )
        if isinstance(out, CancelledError):
            raise ClusterFault("The connection to the scheduler was lost.")
        return super().retrieve_result_callback(out)


@contextmanager
def connect(given: object) -> Iterator[Cluster]:
    address = str(getattr(given, "scheduler_address", given)).strip()
    try:
        get_address_host_port(address)  # A client takes long to give up on a malformed one.
        client = distributed.Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, TypeError, ValueError) as error:
        raise BadInput(
            f"Cannot reach a Dask scheduler at {address!r}: {str(error) or 'no answer'}. "
            "Give the address that it prints, such as tcp://127.0.0.1:8786."
        ) from None
    try:
        _check_workers(client)
        yield Cluster(client)
    finally:
        with suppress(OSError):
            client.close()


def _check_workers(client: Any) -> None:
    try:
        client.wait_for_workers(1, PATIENCE)
    except TimeoutError:
        raise BadInput(f"The scheduler at {client.scheduler.address} has no workers.") from None
    for worker, theirs in client.run(version, on_error="return").items():
        if theirs != version() and not isinstance(theirs, OSError):  # That one has just left.
            found = theirs if isinstance(theirs, str) else f"no working copy ({theirs})"
            raise BadInput(_mismatch(worker, found, version()))


def _mismatch(worker: str, theirs: str, ours: str) -> str:
    return (
        f"The worker at {worker} has {theirs}, but this is {ours}. "
        'On every machine, run this in a clone at the same commit: pip install ".[cluster]"'
    )


def _carry_out(wanted: str, parcel: bytes, number: int, argument: object) -> object:
    if version() != wanted:  # It may have joined since the check.
        raise ClusterFault(_mismatch(distributed.get_worker().address, version(), wanted))
    return pickling.carry_out(parcel, number, argument)
