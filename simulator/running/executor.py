"""Who does the work, and who is told how it goes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, NamedTuple

import joblib
from joblib.externals.loky import get_reusable_executor

from simulator.errors import BadInput
from simulator.running.interrupts import follow_parent

if TYPE_CHECKING:
    from simulator.running.cluster import Cluster

# Told what is being done, how much of it is finished, and how much there is.
Report = Callable[[str, int, int], None]

# A pool has a list of tasks. It takes calls, each a task's number and an argument for that task,
# and gives what they return.
Task = Callable[[Any], Any]
Pool = Callable[[Iterable[tuple[int, object]]], Iterator[Any]]


def silence(task: str, done: int, total: int) -> None:
    pass


class Executor(NamedTuple):
    workers: int  # On this machine.
    report: Report = silence
    cluster: "Cluster | None" = None

    @property
    def size(self) -> int:
        """How many can play at once."""
        return self.cluster.threads if self.cluster else self.workers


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


@contextmanager
def local_pool(tasks: Sequence[Task], workers: int, compiled: bool) -> Iterator[Pool]:
    """Compiled code runs without the interpreter's lock, so threads serve, and start at once."""
    if in_processes := workers > 1 and not compiled:
        from simulator.running import pickling

        tasks = [partial(pickling.carry_out, pickling.pack([each]), 0) for each in tasks]
    parallel = joblib.Parallel(
        workers,
        prefer="processes" if in_processes else "threads",
        return_as="generator",
        batch_size=1,
        initializer=follow_parent,
    )
    try:
        with parallel as run:
            yield lambda calls: run(joblib.delayed(tasks[n])(argument) for n, argument in calls)
    finally:
        if in_processes:
            # Workers that were kept would run a user's modules as they were before an edit.
            get_reusable_executor(reuse=True).shutdown(kill_workers=True)
