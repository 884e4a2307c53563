"""Runs tasks on an existing Dask cluster."""

import platform
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any

import distributed
from distributed.comm import CommClosedError, get_address_host_port

from simulator import __version__
from simulator.errors import BadInput, ClusterFault
from simulator.files import code_digest
from simulator.running import pickling
from simulator.running.pools import Call, Pool, Task

CONNECT_SECONDS = 10  # We wait this long for the scheduler, and then again for a first worker.
CALLS_PER_THREAD = 2  # With a second call queued, a thread never waits for us.


def version() -> str:
    """Describe this build. Strategies travel as bytecode, so Python's own version counts too."""
    python = ".".join(platform.python_version_tuple()[:2])
    return f"simulate {__version__} (build {code_digest()[:8]}) on Python {python}"


class Cluster:
    def __init__(self, client: Any) -> None:
        self._client = client

    @property
    def threads(self) -> int:
        """Count the workers' threads. With no workers this is 1, since a run waits for another."""
        with self._explaining_failures():
            return max(sum(self._client.nthreads().values()), 1)

    @contextmanager
    def pool(self, tasks: Sequence[Task], in_order: bool = True) -> Iterator[Pool]:
        """Open a pool whose results come in the order of its calls, or else as they finish."""
        with pickling.with_users_modules():
            pickled = pickling.dumps(tasks)
        most_running, submit = CALLS_PER_THREAD * self.threads, self._client.submit
        # The tasks are sent once, as a call that copies them. Dask can redo that if a worker dies.
        with self._explaining_failures():
            shared = submit(bytes, pickled, pure=False)
        running: dict[Any, int] = {}  # Each future has the place of its call in the order.

        def as_finished(calls: Iterable[Call]) -> Iterator[tuple[int, object]]:
            waiting, finishing = enumerate(calls), distributed.as_completed(loop=self._client.loop)
            results: list[tuple[int, object]] = []
            while True:
                with self._explaining_failures():
                    for place, call in islice(waiting, most_running - len(running)):
                        future = submit(_call_task, version(), shared, *call, pure=False)
                        running[future] = place
                        finishing.add(future)
                yield from results  # The workers already have their next calls.
                if not running:
                    return
                with self._explaining_failures():
                    done = finishing.next_batch()
                    values = self._client.gather(done)
                results = list(zip(map(running.pop, done), values, strict=True))

        def run(calls: Iterable[Call]) -> Iterator[object]:
            results = as_finished(calls)
            return _in_order(results) if in_order else (value for _, value in results)

        try:
            yield run
        finally:
            for future in *running, shared:  # Dask drops any of these that has not begun.
                future.release()

    @contextmanager
    def order_to_stop(self) -> Iterator[Any]:
        """Give an event that is set if the block fails, since Dask cannot stop a running task."""
        stop = distributed.Event(client=self._client)
        try:
            yield stop
        except BaseException:
            if self._client.status == "running":
                stop.set()
            raise

    @contextmanager
    def _explaining_failures(self) -> Iterator[None]:
        """Turn the cluster's own failures into `ClusterFault`, and let a task's errors through."""
        try:
            yield
        except distributed.KilledWorker:
            raise ClusterFault(
                "One piece of work killed every worker that tried it. See their logs."
            ) from None
        except Exception as error:
            is_cut_off = isinstance(error, CancelledError | CommClosedError)
            if is_cut_off or self._client.status != "running":
                raise ClusterFault("The connection to the scheduler was lost.") from None
            raise


def _in_order(results: Iterable[tuple[int, object]]) -> Iterator[object]:
    """Hold back each numbered result until all those before it have come."""
    early: dict[int, object] = {}
    due = 0
    for place, value in results:
        early[place] = value
        while due in early:
            yield early.pop(due)
            due += 1


@contextmanager
def connect(given: object) -> Iterator[Cluster]:
    """Connect to a scheduler's address, and check that its workers run the same code as we do."""
    address = str(getattr(given, "scheduler_address", given)).strip()
    try:
        get_address_host_port(address)  # A client takes long to give up on a malformed one.
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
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
        client.wait_for_workers(1, CONNECT_SECONDS)
    except TimeoutError:
        raise BadInput(f"The scheduler at {client.scheduler.address} has no workers.") from None
    for worker, theirs in client.run(version, on_error="return").items():
        # An OSError means only that the worker has just left.
        if theirs != version() and not isinstance(theirs, OSError):
            found = theirs if isinstance(theirs, str) else f"no working copy ({theirs})"
            raise BadInput(_mismatch(worker, found, version()))


def _mismatch(worker: str, theirs: str, ours: str) -> str:
    return (
        f"The worker at {worker} has {theirs}, but this is {ours}. "
        'On every machine, run this in a clone at the same commit: pip install ".[cluster]"'
    )


def _call_task(wanted: str, pickled: bytes, number: int, argument: object) -> object:
    if version() != wanted:  # This worker may have joined since the check.
        raise ClusterFault(_mismatch(distributed.get_worker().address, version(), wanted))
    return pickling.call_task(pickled, number, argument)
