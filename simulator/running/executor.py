"""An executor says where a study's work runs, here or on a cluster, and reports its progress."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

from simulator.errors import BadInput
from simulator.running.pools import Pool, Task, local_pool

if TYPE_CHECKING:  # Dask is optional, and slow to import.
    from simulator.running.cluster import Cluster

# A progress callback is told what is being done, how much is finished, and how much there is.
Report = Callable[[str, int, int], None]


def silence(task: str, done: int, total: int) -> None:
    """Ignore a report of progress."""


class Executor(NamedTuple):
    workers: int  # This counts only those on this machine.
    report: Report = silence
    cluster: Cluster | None = None

    @property
    def size(self) -> int:
        """Count the tasks that can run at once."""
        return self.cluster.threads if self.cluster else self.workers

    def pool(self, tasks: Sequence[Task], compiled: bool) -> AbstractContextManager[Pool]:
        """Open a pool whose results come in the order of its calls."""
        if self.cluster:
            return self.cluster.pool(tasks)
        return local_pool(tasks, self.workers, compiled)


@contextmanager
def open_executor(workers: int, report: Report, scheduler: str | None) -> Iterator[Executor]:
    if scheduler is None:
        yield Executor(workers, report)
        return
    if not find_spec("distributed"):
        raise BadInput('A scheduler needs Dask. In a clone, run: pip install ".[cluster]"')
    from simulator.running.cluster import connect

    with connect(scheduler) as cluster:
        yield Executor(workers, report, cluster)
