"""Defines a pool of workers, and opens one on this machine's threads or processes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import joblib
from joblib.externals.loky import get_reusable_executor

from simulator.running.interrupts import follow_parent

# A pool is opened with a list of tasks. It takes calls, each of which is a task's number and an
# argument for that task, and yields what they return.
Task = Callable[[Any], Any]
Call = tuple[int, object]
Pool = Callable[[Iterable[Call]], Iterator[Any]]


@contextmanager
def local_pool(tasks: Sequence[Task], workers: int, compiled: bool) -> Iterator[Pool]:
    """Open a pool of processes, or of threads for compiled code, which releases Python's lock."""
    if in_processes := workers > 1 and not compiled:
        from simulator.running import pickling

        tasks = [partial(pickling.call_task, pickling.dumps([each]), 0) for each in tasks]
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
